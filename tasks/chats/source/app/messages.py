from flask import Blueprint, abort

from app import inputs, store
from app.answers import answer_to, title_for
from app.conversations import existing
from app.replies import reply

blueprint = Blueprint("messages", __name__)


@blueprint.post("/messages")
def ask():
    args = inputs.read_body(inputs.question)
    if args.conversation_id:
        conversation_id = str(args.conversation_id)
        if existing(conversation_id)["state"] == "archived":
            abort(409, "The conversation is archived")
    else:
        conversation_id = store.add_conversation(
            title_for(args.text), args.channel, bool(args.pinned)
        )
    message_id = store.add_message(conversation_id, args.text, answer_to(args.text))
    return reply(store.find_message(message_id), 201)


@blueprint.put("/messages/<message_id>/feedback")
def give_feedback(message_id):
    args = inputs.read_body(inputs.feedback)
    if store.find_message(message_id) is None:
        abort(404, "No such message")
    store.set_feedback(message_id, args.helpful)
    return reply(store.find_message(message_id))


@blueprint.get("/usage")
def usage():
    return reply({"data": store.usage()})
