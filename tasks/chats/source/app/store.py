from uuid import uuid4

from app import db


def conversations(state, limit):
    return db.rows(
        "SELECT * FROM conversations WHERE state = COALESCE(?, state)"
        " ORDER BY pinned DESC, created_at DESC LIMIT ?",
        state,
        limit,
    )


def find_conversation(conversation_id):
    return db.row("SELECT * FROM conversations WHERE id = ?", conversation_id)


def add_conversation(title, channel, pinned):
    conversation_id = str(uuid4())
    db.write(
        "INSERT INTO conversations (id, title, channel, pinned) VALUES (?, ?, ?, ?)",
        conversation_id,
        title,
        channel,
        pinned,
    )
    return conversation_id


def change_conversation(conversation_id, title, pinned):
    db.write(
        "UPDATE conversations SET title = ?, pinned = ? WHERE id = ?",
        title,
        pinned,
        conversation_id,
    )


def archive(conversation_id, reason):
    db.write(
        "UPDATE conversations SET state = 'archived', archive_reason = ? WHERE id = ?",
        reason,
        conversation_id,
    )


def delete_conversation(conversation_id):
    db.write("DELETE FROM messages WHERE conversation_id = ?", conversation_id)
    db.write("DELETE FROM conversations WHERE id = ?", conversation_id)


def messages(conversation_id):
    return db.rows(
        "SELECT * FROM messages WHERE conversation_id = ? ORDER BY rowid", conversation_id
    )


def find_message(message_id):
    return db.row("SELECT * FROM messages WHERE id = ?", message_id)


def add_message(conversation_id, text, answer):
    message_id = str(uuid4())
    db.write(
        "INSERT INTO messages (id, conversation_id, text, answer) VALUES (?, ?, ?, ?)",
        message_id,
        conversation_id,
        text,
        answer,
    )
    return message_id


def set_feedback(message_id, helpful):
    db.write("UPDATE messages SET helpful = ? WHERE id = ?", helpful, message_id)


def usage():
    return db.rows(
        "SELECT channel, COUNT(*) AS messages, COUNT(helpful) AS rated,"
        " COALESCE(SUM(helpful), 0) AS helpful"
        " FROM messages JOIN conversations ON conversations.id = conversation_id"
        " GROUP BY channel ORDER BY channel"
    )
