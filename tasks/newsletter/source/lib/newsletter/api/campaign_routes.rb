module Newsletter
  module Api
    module CampaignRoutes
      DRAFT = { list_id: Fields.number(1..1_000_000), subject: Fields.text(120), body: Fields.text(4000) }.freeze

      def self.registered(app)
        app.get "/campaigns" do
          wanted = params["status"] && Fields.check(:status, params["status"], Fields.one_of("draft", "sent"))
          reply_with_page Campaigns.newest_first(status: wanted)
        end

        app.post "/campaigns" do
          reply Campaigns.draft(**fields(required: DRAFT)).as_json, 201
        end

        app.get "/campaigns/:id" do
          reply current_campaign.as_json
        end

        app.delete "/campaigns/:id" do
          Campaigns.delete(current_campaign)
          204
        end

        app.post "/campaigns/:id/send" do
          reply Dispatch.new(current_campaign).call.as_json
        end

        app.get "/campaigns/:id/deliveries" do
          reply_with_page current_campaign.deliveries
        end

        app.get "/campaigns/:id/report" do
          reply Report.new(current_campaign).as_json
        end
      end
    end
  end
end
