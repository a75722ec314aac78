require "json"
require "monitor"

module Newsletter
  class Collection
    def initialize(record, rows)
      @record = record
      @by_id = {}
      rows.each { |row| @by_id[row[:id]] = record.new(**row) }
      @next_id = @by_id.keys.max.to_i + 1
    end

    def all = @by_id.values

    def find(id) = @by_id[id]

    def where(**wanted)
      all.select { |row| wanted.all? { |field, value| row[field] == value } }
    end

    def add(**fields)
      row = @record.new(id: @next_id, **fields)
      @next_id += 1
      @by_id[row.id] = row
    end

    def remove(row) = @by_id.delete(row.id)
  end

  # Everything is in memory. Requests and jobs take turns through `exclusively`.
  module Store
    SEED_FILE = File.join(__dir__, "../../data/seed.json")
    TURN = Monitor.new

    class << self
      attr_reader :lists, :subscribers, :campaigns, :deliveries

      def exclusively(&work) = TURN.synchronize(&work)

      def reset!
        rows = JSON.parse(File.read(SEED_FILE, encoding: "UTF-8"), symbolize_names: true)
        @lists = Collection.new(List, rows[:lists])
        @subscribers = Collection.new(Subscriber, rows[:subscribers])
        @campaigns = Collection.new(Campaign, rows[:campaigns])
        @deliveries = Collection.new(Delivery, rows[:deliveries])
        Jobs.clear
        Mailer.sent.clear
      end
    end
  end
end
