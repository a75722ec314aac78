module Boxoffice
  module Orders
    class << self
      def place(show_id:, name:, email:, quantity:)
        show = Store.shows[show_id] or raise Invalid.new("There is no such show", field: "show_id")
        raise Conflict.new("show_cancelled", "This show has been cancelled") if show.cancelled?

        left = Availability.seats_left(show)
        raise Conflict.new("sold_out", "Seats left: #{left}") if quantity > left

        order = Store.orders.insert(show_id: show.id, name: name, email: email, quantity: quantity,
                                    total_cents: quantity * show.price_cents, status: "paid",
                                    placed_at: Clock.stamp)
        quantity.times { Store.tickets.insert(order_id: order.id, status: "valid") }
        Payments.charge(order)
        Mailer.tickets(order)
        Activity.record("order_placed", show, order)
        order
      end

      def refund(order)
        raise Conflict.new("already_refunded", "This order has been refunded") unless order.paid?

        void_tickets(order)
        order.status = "refunded"
        Payments.refund(order)
        Mailer.refund(order)
        Activity.record("order_refunded", order.show, order)
        order
      end

      def resend(order)
        raise Conflict.new("not_sendable", "This order has no tickets to send") unless order.paid?

        Mailer.tickets(order)
        order
      end

      def void_tickets(order)
        order.tickets.each { |ticket| ticket.status = "void" }
      end
    end
  end
end
