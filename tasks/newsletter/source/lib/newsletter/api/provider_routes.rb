module Newsletter
  module Api
    # Called by the mail provider, which cannot send our key.
    module ProviderRoutes
      BOUNCE = { message_id: Fields.text(100), kind: Fields.one_of("hard", "soft"), detail: Fields.text(300) }.freeze

      def self.registered(app)
        app.post "/bounces" do
          Bounces.record(**fields(required: BOUNCE))
          204
        end
      end
    end
  end
end
