module Boxoffice
  class App
    post "/orders" do
      staff_only!
      body = input("show_id", "name", "email", "quantity")
      order = Orders.place(
        show_id: body.integer("show_id", 1..1_000_000),
        name: body.text("name", max: 60),
        email: body.email("email"),
        quantity: body.integer("quantity", 1..8)
      )
      json Views.order(order), 201
    end

    get "/orders/:id" do
      staff_only!
      json Views.order(find(Store.orders, "order"))
    end

    post "/orders/:id/refund" do
      staff_only!
      json Views.order(Orders.refund(find(Store.orders, "order")))
    end

    post "/orders/:id/resend" do
      staff_only!
      order = Orders.resend(find(Store.orders, "order"))
      json({ order_id: order.id, email: order.email }, 202)
    end
  end
end
