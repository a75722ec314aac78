require "json"
require "sinatra/base"

module Boxoffice
  # What every route shares. The routes themselves are in routes/.
  class App < Sinatra::Base
    TOKEN = ENV.fetch("BOXOFFICE_TOKEN", "counter-dev-token")

    set :lock, true
    set :protection, false
    set :show_exceptions, false
    set :raise_errors, false
    set :dump_errors, false

    # The kiosks redraw their screens only when this changes.
    use Rack::ETag

    helpers do
      def json(value, code = 200)
        status code
        content_type :json
        JSON.generate(value)
      end

      def staff_only!
        raise Unauthorized unless Rack::Utils.secure_compare(env["HTTP_AUTHORIZATION"].to_s, "Bearer #{TOKEN}")
      end

      def input(*allowed)
        request.body.rewind
        Input.parse(request.body.read, allowed)
      end

      def find(table, what)
        id = params[:id]
        (id.b.match?(/\A\d+\z/) && table[id.to_i]) or raise NotFound, what
      end

      def page(rows, &view)
        limit = query_integer("limit", 1..100) || 20
        offset = query_integer("offset", 0..100_000) || 0
        { items: rows.drop(offset).first(limit).map(&view), total: rows.size }
      end

      def query_integer(name, range)
        value = params[name] or return
        return value.to_i if value.is_a?(String) && value.b.match?(/\A\d+\z/) && range.cover?(value.to_i)

        raise Invalid.new("#{name} must be a whole number from #{range.min} to #{range.max}", field: name)
      end

      def query_choice(name, choices)
        value = params[name] or return
        return value if choices.include?(value)

        raise Invalid.new("#{name} must be one of #{choices.join(', ')}", field: name)
      end

      def refuse(refusal)
        json refusal.to_h, refusal.status
      end
    end

    error(Refusal) { |refusal| refuse refusal }
    error(Sinatra::NotFound) { refuse NotFound.new("path") }
    error(Sinatra::BadRequest) { refuse Invalid.new("The request cannot be read") }

    error do |crash|
      warn crash.full_message
      json({ code: "internal_error", message: "Something went wrong" }, 500)
    end

    get "/health" do
      json({ status: "ok" })
    end
  end
end
