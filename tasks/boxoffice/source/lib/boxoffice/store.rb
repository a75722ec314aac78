require "json"

module Boxoffice
  # Rows of one kind, in the order in which they were added.
  class Table
    include Enumerable

    def initialize(model, rows)
      @model = model
      @rows = rows.to_h { |row| [row[:id], model.new(**row)] }
      @last_id = @rows.keys.max || 0
    end

    def each(&block)
      @rows.each_value(&block)
    end

    def [](id)
      @rows[id]
    end

    def insert(**fields)
      @last_id += 1
      @rows[@last_id] = @model.new(id: @last_id, **fields)
    end
  end

  # All of the data, in memory. The app serves one request at a time.
  module Store
    SEED = File.expand_path("../../data/seed.json", __dir__)

    class << self
      attr_reader :venues, :shows, :orders, :tickets, :events

      def reset!
        seed = JSON.parse(File.read(SEED, encoding: "UTF-8"), symbolize_names: true)
        @venues = Table.new(Venue, seed[:venues])
        @shows = Table.new(Show, seed[:shows])
        @orders = Table.new(Order, seed[:orders])
        @tickets = Table.new(Ticket, seed[:tickets])
        @events = Table.new(Event, seed[:events])
        Mailer.outbox.clear
        Payments.instructions.clear
      end
    end
  end
end
