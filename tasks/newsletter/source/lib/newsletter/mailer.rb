module Newsletter
  # The mail provider. Outside production it only remembers what it was given.
  module Mailer
    Message = Struct.new(:to, :subject, :text, :message_id, keyword_init: true)

    class << self
      def sent = @sent ||= []

      def deliver(to:, subject:, text:, message_id: nil)
        sent << Message.new(to: to, subject: subject, text: text, message_id: message_id)
      end
    end
  end
end
