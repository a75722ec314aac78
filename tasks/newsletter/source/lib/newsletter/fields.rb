require "json"

module Newsletter
  # Rules for what callers send, and checking a body against them.
  module Fields
    Rule = Struct.new(:wanted, :test)

    ADDRESS = %r{\A[\w.!\#$%&'*+/=?^`{|}~-]+@[a-z0-9-]+(\.[a-z0-9-]+)*\z}i

    module_function

    def text(max, min: 1)
      Rule.new("text of #{min} to #{max} characters", lambda do |value|
        value.is_a?(String) && value.valid_encoding? && value.length.between?(min, max)
      end)
    end

    def address
      Rule.new("an email address", ->(value) { text(120).test.call(value) && ADDRESS.match?(value) })
    end

    def number(range)
      Rule.new("a whole number from #{range.min} to #{range.max}",
               ->(value) { value.is_a?(Integer) && range.cover?(value) })
    end

    def one_of(*choices)
      Rule.new(choices.join(" or "), ->(value) { choices.include?(value) })
    end

    def or_null(rule)
      Rule.new("#{rule.wanted}, or null", ->(value) { value.nil? || rule.test.call(value) })
    end

    # Gives the fields that were sent, by symbol.
    def read(json, required: {}, optional: {})
      sent = parse(json)
      rules = required.merge(optional)
      unless (sent.keys - rules.keys).empty?
        raise Problem.new(:invalid_request, "Send only #{rules.keys.join(', ')}")
      end

      (required.keys | sent.keys).each { |name| check(name, sent[name], rules[name]) }
      sent
    end

    def check(name, value, rule)
      return value if rule.test.call(value)

      raise Problem.new(:invalid_request, "#{name} must be #{rule.wanted}", field: name)
    end

    def parse(json)
      sent = JSON.parse(json.dup.force_encoding("UTF-8"), symbolize_names: true)
      sent.is_a?(Hash) ? sent : raise(Problem.new(:invalid_request, "Send a JSON object"))
    rescue JSON::ParserError, EncodingError
      raise Problem.new(:invalid_request, "Send well-formed JSON")
    end
  end
end
