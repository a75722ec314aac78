module Boxoffice
  class App
    post "/tickets/:id/scan" do
      staff_only!
      json Views.ticket(Door.scan(find(Store.tickets, "ticket")))
    end

    get "/shows/:id/settlement" do
      staff_only!
      json Settlement.new(find(Store.shows, "show")).to_h
    end

    get "/activity" do
      staff_only!
      json page(Activity.latest_first, &:to_h)
    end
  end
end
