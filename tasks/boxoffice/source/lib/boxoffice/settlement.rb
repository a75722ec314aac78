module Boxoffice
  # What a show has taken, and how that is split with its promoter.
  class Settlement
    COMMISSION_PERCENT = 12
    COLUMNS = %i[id placed_at quantity total_cents status].freeze

    def initialize(show)
      @show = show
      @orders = show.orders
    end

    def to_h
      {
        show_id: @show.id,
        gross_cents: gross,
        refunded_cents: refunded,
        commission_cents: commission,
        payout_cents: gross - refunded - commission,
        lines: @orders.map { |order| line(order) }
      }
    end

    private

    def line(order)
      order.to_h.slice(*COLUMNS)
    end

    def gross
      @orders.sum(&:total_cents)
    end

    def refunded
      @orders.select(&:refunded?).sum(&:total_cents)
    end

    # Rounded in the promoter's favour.
    def commission
      (gross - refunded) * COMMISSION_PERCENT / 100
    end
  end
end
