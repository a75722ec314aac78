module Newsletter
  # A request that we will not carry out.
  class Problem < StandardError
    STATUSES = {
      invalid_request: 400,
      unauthorized: 401,
      not_found: 404,
      already_subscribed: 409,
      already_sent: 409,
      no_recipients: 409,
      blocked_domain: 422
    }.freeze

    attr_reader :code, :field

    def initialize(code, message, field: nil)
      super(message)
      @code = code
      @field = field
    end

    def status = STATUSES.fetch(code)

    def as_json = { error: code, message: message, field: field }.compact
  end
end
