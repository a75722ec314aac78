module Boxoffice
  # The one source of the time, so that tests can move it.
  module Clock
    def self.now
      Time.now.utc
    end

    def self.stamp
      now.strftime("%Y-%m-%dT%H:%M:%SZ")
    end
  end
end
