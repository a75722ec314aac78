module Boxoffice
  # Instructions for the card processor, which collects them in batches.
  module Payments
    Instruction = Struct.new(:kind, :order_id, :cents)

    class << self
      def instructions
        @instructions ||= []
      end

      def charge(order)
        instructions << Instruction.new(:charge, order.id, order.total_cents)
      end

      def refund(order)
        instructions << Instruction.new(:refund, order.id, order.total_cents)
      end
    end
  end
end
