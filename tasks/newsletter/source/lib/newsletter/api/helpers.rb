module Newsletter
  module Api
    module Helpers
      PAGE_SIZE = 25

      def reply(document, code = 200)
        [code, { "Content-Type" => "application/json" }, [JSON.generate(document)]]
      end

      def reply_with_page(records)
        number = Fields.check(:page, whole(params.fetch("page", "1")), Fields.number(1..10_000))
        items = records.drop((number - 1) * PAGE_SIZE).first(PAGE_SIZE)
        reply({ items: items.map(&:as_json), page: number, total: records.size })
      end

      def fields(**rules)
        Fields.read(request.body.tap(&:rewind).read, **rules)
      end

      def current_list = found(Store.lists.find(path_id), "list")

      def current_subscriber = found(Store.subscribers.find(path_id), "subscriber")

      def current_campaign = found(Campaigns.find(path_id), "campaign")

      private

      def path_id = whole(params["id"])

      def whole(text)
        text.to_i if text.is_a?(String) && text.b.match?(/\A[0-9]+\z/)
      end

      def found(record, noun)
        record || raise(Problem.new(:not_found, "No such #{noun}"))
      end
    end
  end
end
