module Newsletter
  # Work that is done after the request has been answered, in the order in which it was queued.
  module Jobs
    QUEUE = Thread::Queue.new

    module_function

    def enqueue(&job)
      QUEUE << job
    end

    def start_worker
      Thread.new do
        loop do
          job = QUEUE.pop
          Store.exclusively(&job)
        rescue StandardError => e
          warn "job failed: #{e.full_message}"
        end
      end
    end

    # Tests have no worker, and call this instead.
    def drain
      QUEUE.pop.call until QUEUE.empty?
    end

    def clear = QUEUE.clear
  end
end
