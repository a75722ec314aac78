module Boxoffice
  # Raised anywhere below a route; the app turns it into the answer.
  class Refusal < StandardError
    attr_reader :status, :code, :field

    def initialize(status, code, message, field: nil)
      super(message)
      @status = status
      @code = code
      @field = field
    end

    def to_h
      { code: code, message: message, field: field }.compact
    end
  end

  class Invalid < Refusal
    def initialize(message, field: nil)
      super(400, "invalid_request", message, field: field)
    end
  end

  class Unauthorized < Refusal
    def initialize
      super(401, "unauthorized", "Send a valid bearer token")
    end
  end

  class NotFound < Refusal
    def initialize(what)
      super(404, "not_found", "No such #{what}")
    end
  end

  class Conflict < Refusal
    def initialize(code, message)
      super(409, code, message)
    end
  end
end
