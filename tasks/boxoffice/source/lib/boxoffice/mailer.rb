module Boxoffice
  # Writes mail to the outbox, from which the relay collects it.
  module Mailer
    Mail = Struct.new(:to, :subject, :body, keyword_init: true)

    class << self
      def outbox
        @outbox ||= []
      end

      def tickets(order)
        numbers = order.tickets.map { |ticket| "Ticket #{ticket.id}" }
        deliver(order, "Your tickets for #{order.show.label}", ["Show these at the door:", *numbers])
      end

      def cancellation(order)
        deliver(order, "Cancelled: #{order.show.label}", ["We are sorry: this show will not take place."])
      end

      def refund(order)
        deliver(order, "Your refund for #{order.show.label}", ["We have refunded order #{order.id}."])
      end

      private

      def deliver(order, subject, lines)
        body = ["Dear #{order.name},", "", *lines].join("\n")
        outbox << Mail.new(to: order.email, subject: subject, body: body)
      end
    end
  end
end
