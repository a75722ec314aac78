require "minitest/autorun"
require "rack/test"
require "newsletter"

class ApiTest < Minitest::Test
  include Rack::Test::Methods

  def app = Newsletter::App

  def setup
    Newsletter::Store.reset!
    header "X-Api-Key", "editor-dev-key"
    header "Content-Type", "application/json"
  end

  def read(path)
    get path
    answer
  end

  def submit(path, fields = {})
    post path, JSON.generate(fields)
    answer
  end

  def answer
    last_response.body.empty? ? nil : JSON.parse(last_response.body)
  end

  def column(path, name) = read(path)["items"].map { |item| item[name] }

  # Every mail so far, once the queued work is done.
  def mails
    Newsletter::Jobs.drain
    Newsletter::Mailer.sent
  end
end
