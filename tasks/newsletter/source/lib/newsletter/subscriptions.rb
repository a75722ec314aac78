module Newsletter
  module Subscriptions
    # Throwaway inboxes, which harm our standing with the provider.
    BLOCKED_DOMAINS = %w[tenminutes.example throwaway.example].freeze

    module_function

    def subscribe(list, email:, name: nil)
      domain = email.split("@").last.downcase
      raise Problem.new(:blocked_domain, "We do not send to #{domain}") if BLOCKED_DOMAINS.include?(domain)
      if list.subscribers.any? { |other| other.email.casecmp?(email) }
        raise Problem.new(:already_subscribed, "That address is on this list")
      end

      subscriber = Store.subscribers.add(list_id: list.id, email: email, name: name, status: "active",
                                         subscribed_at: Clock.timestamp)
      Jobs.enqueue { welcome(subscriber, list) }
      subscriber
    end

    def update(subscriber, changes)
      changes.each { |field, value| subscriber[field] = value }
      subscriber
    end

    # Their deliveries stay, so that the figures of past campaigns do not move.
    def remove(subscriber)
      Store.subscribers.remove(subscriber)
    end

    def welcome(subscriber, list)
      Mailer.deliver(to: subscriber.email, subject: "Welcome to #{list.name}",
                     text: "Thank you for subscribing. You can leave at any time.")
    end
  end
end
