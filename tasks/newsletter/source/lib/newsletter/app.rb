require "sinatra/base"
require "newsletter/api/campaign_routes"
require "newsletter/api/helpers"
require "newsletter/api/list_routes"
require "newsletter/api/provider_routes"

module Newsletter
  class App < Sinatra::Base
    API_KEY = ENV.fetch("NEWSLETTER_API_KEY", "editor-dev-key")
    OPEN_PATHS = %w[/health /bounces].freeze

    disable :protection, :show_exceptions, :raise_errors, :dump_errors
    helpers Api::Helpers
    register Api::ListRoutes, Api::CampaignRoutes, Api::ProviderRoutes

    def call(env)
      Store.exclusively { super(env) }
    end

    before do
      next if OPEN_PATHS.include?(request.path_info)
      next if Rack::Utils.secure_compare(env["HTTP_X_API_KEY"].to_s, API_KEY)

      raise Problem.new(:unauthorized, "Send a valid X-Api-Key header")
    end

    get("/health") { reply({ status: "ok" }) }

    error Problem do |problem|
      reply problem.as_json, problem.status
    end

    error Sinatra::NotFound do
      reply({ error: "not_found", message: "No such path" }, 404)
    end

    error Sinatra::BadRequest do
      reply({ error: "invalid_request", message: "The request is malformed" }, 400)
    end

    error do |exception|
      warn exception.full_message
      reply({ error: "server_error", message: "Please try again later" }, 500)
    end
  end
end
