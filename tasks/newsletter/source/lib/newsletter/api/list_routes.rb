module Newsletter
  module Api
    module ListRoutes
      NAME = Fields.or_null(Fields.text(60))

      def self.registered(app)
        app.get "/lists" do
          reply_with_page Store.lists.all
        end

        app.post "/lists" do
          sent = fields(required: { name: Fields.text(60) }, optional: { description: Fields.text(200, min: 0) })
          reply Store.lists.add(description: "", **sent).as_json, 201
        end

        app.get "/lists/:id/subscribers" do
          reply_with_page current_list.subscribers
        end

        app.post "/lists/:id/subscribers" do
          list = current_list
          sent = fields(required: { email: Fields.address }, optional: { name: NAME })
          reply Subscriptions.subscribe(list, **sent).as_json, 201
        end

        app.patch "/subscribers/:id" do
          subscriber = current_subscriber
          changes = fields(optional: { name: NAME, status: Fields.one_of("active", "unsubscribed") })
          reply Subscriptions.update(subscriber, changes).as_json
        end

        app.delete "/subscribers/:id" do
          Subscriptions.remove(current_subscriber)
          204
        end
      end
    end
  end
end
