module Boxoffice
  class App
    SHOW_FIELDS = {
      venue_id: ->(body) { body.integer("venue_id", 1..1_000_000) },
      title: ->(body) { body.text("title", max: 80) },
      date: ->(body) { body.date("date") },
      price_cents: ->(body) { body.integer("price_cents", 0..50_000) }
    }.freeze

    get "/venues" do
      json({ items: Store.venues.map { |venue| Views.venue(venue) } })
    end

    get "/shows" do
      shows = Shows.programme(status: query_choice("status", Shows::STATUSES))
      json(page(shows) { |show| Views.show(show) })
    end

    post "/shows" do
      staff_only!
      body = input(*SHOW_FIELDS.keys.map(&:to_s))
      show = Shows.create(SHOW_FIELDS.transform_values { |read| read.call(body) })
      json Views.show(show), 201
    end

    get "/shows/:id" do
      json Views.show(find(Store.shows, "show"))
    end

    patch "/shows/:id" do
      staff_only!
      show = find(Store.shows, "show")
      body = input(*SHOW_FIELDS.keys.map(&:to_s))
      given = SHOW_FIELDS.select { |field, _| body.key?(field.to_s) }
      json Views.show(Shows.update(show, given.transform_values { |read| read.call(body) }))
    end

    post "/shows/:id/cancel" do
      staff_only!
      json Views.show(Shows.cancel(find(Store.shows, "show")))
    end

    get "/shows/:id/availability" do
      json Availability.summary(find(Store.shows, "show"))
    end
  end
end
