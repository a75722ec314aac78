require "date"
require "json"

module Boxoffice
  # Reads the fields of a JSON body, and refuses the first that is wrong.
  class Input
    EMAIL = %r{\A[\w.!\#$%&'*+/=?^`{|}~-]+@[a-z0-9-]+(\.[a-z0-9-]+)*\z}i
    DATE = /\A([1-9]\d{3})-(\d\d)-(\d\d)\z/

    def self.parse(text, allowed)
      fields = JSON.parse(text.dup.force_encoding(Encoding::UTF_8))
      raise Invalid, "The body must be a JSON object" unless fields.is_a?(Hash)
      raise Invalid, "The only fields are #{allowed.join(', ')}" if (fields.keys - allowed).any?

      new(fields)
    rescue JSON::ParserError, EncodingError
      raise Invalid, "The body is not valid JSON"
    end

    def initialize(fields)
      @fields = fields
    end

    def key?(name)
      @fields.key?(name)
    end

    def text(name, max:)
      read(name, "text of 1 to #{max} characters") { |value| text?(value) && value.length.between?(1, max) }
    end

    def integer(name, range)
      read(name, "a whole number from #{range.min} to #{range.max}") do |value|
        value.is_a?(Integer) && range.cover?(value)
      end
    end

    def email(name)
      read(name, "an email address") { |value| text?(value) && value.length <= 120 && EMAIL.match?(value) }
    end

    def date(name)
      read(name, "a date such as 2031-03-14") do |value|
        parts = text?(value) && DATE.match(value)
        parts && Date.valid_date?(*parts.captures.map(&:to_i), Date::GREGORIAN)
      end
    end

    private

    def text?(value)
      value.is_a?(String) && value.valid_encoding?
    end

    def read(name, expected)
      value = @fields[name]
      raise Invalid.new("#{name} must be #{expected}", field: name) unless yield(value)

      value
    end
  end
end
