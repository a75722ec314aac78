module Newsletter
  module Clock
    def self.now = Time.now.utc

    def self.timestamp = now.strftime("%FT%TZ")
  end
end

require "newsletter/bounces"
require "newsletter/campaigns"
require "newsletter/dispatch"
require "newsletter/fields"
require "newsletter/jobs"
require "newsletter/mailer"
require "newsletter/problem"
require "newsletter/records"
require "newsletter/report"
require "newsletter/store"
require "newsletter/subscriptions"
require "newsletter/app"

Newsletter::Store.reset!
