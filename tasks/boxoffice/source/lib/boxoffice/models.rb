module Boxoffice
  Venue = Struct.new(:id, :name, :address, :capacity, keyword_init: true)

  Show = Struct.new(:id, :venue_id, :title, :date, :price_cents, :status, keyword_init: true) do
    def venue
      Store.venues[venue_id]
    end

    def orders
      Store.orders.select { |order| order.show_id == id }
    end

    def cancelled?
      status == "cancelled"
    end

    def label
      "#{title}, #{date}"
    end
  end

  Order = Struct.new(:id, :show_id, :name, :email, :quantity, :total_cents, :status, :placed_at,
                     keyword_init: true) do
    def show
      Store.shows[show_id]
    end

    def tickets
      Store.tickets.select { |ticket| ticket.order_id == id }
    end

    def paid?
      status == "paid"
    end

    def refunded?
      status == "refunded"
    end
  end

  Ticket = Struct.new(:id, :order_id, :status, keyword_init: true) do
    def order
      Store.orders[order_id]
    end

    def void?
      status == "void"
    end
  end

  Event = Struct.new(:id, :kind, :subject, :show_id, :order_id, :at, keyword_init: true)
end
