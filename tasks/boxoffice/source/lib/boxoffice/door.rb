module Boxoffice
  # Front of house: a ticket lets one person in, once.
  module Door
    class << self
      def scan(ticket)
        raise Conflict.new("ticket_void", "This ticket is no longer valid") if ticket.void?
        raise Conflict.new("ticket_used", "This ticket has been scanned before") if ticket.status == "used"

        ticket.status = "used"
        ticket
      end
    end
  end
end
