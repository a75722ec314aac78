require "minitest/autorun"
require "minitest/mock"
require "rack/test"
require "boxoffice"

class ApiTest < Minitest::Test
  include Rack::Test::Methods

  def app
    Boxoffice::App
  end

  def setup
    Boxoffice::Store.reset!
    header "Authorization", "Bearer counter-dev-token"
  end

  # Sends a request, and gives the parsed answer.
  def api(verb, path, fields = nil)
    request path, method: verb.to_s.upcase, input: fields ? JSON.generate(fields) : "",
                  "CONTENT_TYPE" => "application/json"
    JSON.parse(last_response.body) unless last_response.body.empty?
  end

  def buy(show_id, quantity)
    api :post, "/orders", { show_id: show_id, name: "Ada Quist", email: "ada@example.com", quantity: quantity }
  end

  def outbox
    Boxoffice::Mailer.outbox
  end

  def refunds
    Boxoffice::Payments.instructions.select { |instruction| instruction.kind == :refund }
  end
end
