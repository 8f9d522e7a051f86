"""The services' refusals, in the shape that ninja gives its own."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError as SchemaError

from games.services.recording import AlreadyRecorded

# An answer names what was sent, so it must not grow with it.
MAX_PROBLEMS, MAX_KEY_LENGTH = 20, 80


def handle_refusals(api: NinjaAPI) -> None:
    @api.exception_handler(SchemaError)
    def malformed(request: HttpRequest, error: SchemaError) -> HttpResponse:
        problems = [
            it
            | {"loc": [key[:MAX_KEY_LENGTH] if isinstance(key, str) else key for key in it["loc"]]}
            for it in error.errors[:MAX_PROBLEMS]
        ]
        return api.create_response(request, {"detail": problems}, status=422)

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        if not hasattr(error, "error_dict"):
            # No field is at fault: it is the state that the game is in.
            return JsonResponse({"detail": " ".join(error.messages)}, status=409)
        problems = [
            {"type": "refused", "loc": ["body", field], "msg": " ".join(messages)}
            for field, messages in error.message_dict.items()
        ]
        return JsonResponse({"detail": problems}, status=422)

    @api.exception_handler(PermissionDenied)
    def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
        return JsonResponse({"detail": str(error)}, status=403)

    @api.exception_handler(AlreadyRecorded)
    def entered_twice(request: HttpRequest, error: AlreadyRecorded) -> HttpResponse:
        detail = "Someone else has entered a game between them that day. If this is another, set "
        return JsonResponse({"detail": f"{detail}another_game.", "game": error.game.pk}, status=409)
