from werkzeug.exceptions import HTTPException, RequestEntityTooLarge


class Refusal(Exception):
    def __init__(self, status, error, message):
        super().__init__(message)
        self.status = status
        self.error = error
        self.message = message


def invalid(message):
    return Refusal(400, "invalid_request", message)


def not_found(thing):
    return Refusal(404, "not_found", f"No such {thing}")


def register(app):
    @app.errorhandler(Refusal)
    def refused(refusal):
        return {"error": refusal.error, "message": refusal.message}, refusal.status

    @app.errorhandler(RequestEntityTooLarge)
    def oversized(error):
        return refused(invalid("The request is too large"))

    @app.errorhandler(HTTPException)
    def unrouted(error):
        name = error.name.lower().replace(" ", "_")
        return refused(Refusal(error.code, name, error.description))
