from flask import jsonify


def reply(data, status=200):
    response = jsonify(data)
    response.status_code = status
    return response
