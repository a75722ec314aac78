"""Seed data: 24 claims, eight states of progress three times over."""

from benchmarks.claims.contract import Json
from benchmarks.claims.service import Service
from benchmarks.claims.wire import Call

CLAIMANTS = ("Ada Okafor", "Jonas Weber", "Mei Tanaka", "Zoë Martin", "Liam O'Neill")
INCIDENTS: tuple[Json, ...] = (
    {"kind": "auto", "plate": "KX-4821", "drivable": True},
    {"kind": "property", "address": "12 Mill Lane, Leeds", "peril": "storm"},
    {"kind": "injury", "daysOffWork": 14, "hospital": "St James's"},
)
HISTORIES: tuple[tuple[str, ...], ...] = (
    (),
    ("submit",),
    ("submit", "review"),
    ("submit", "review", "approve"),
    ("submit", "review", "deny"),
    ("submit", "review", "approve", "pay"),
    ("withdraw",),
    (),
)


def _add_claim(service: Service, index: int) -> None:
    estimate = 120_000 + 35_000 * index
    draft = {
        "policyNumber": f"POL-{100_200 + index % 7}",
        "claimant": CLAIMANTS[index % 5],
        "lossDate": f"2025-02-{index + 1:02d}",
        "estimateCents": estimate,
        "description": None if index % 4 == 3 else "Reported by phone.",
        "incident": dict(INCIDENTS[index % 3]),
    }
    service.create_claim(Call("agent", body=draft))
    claim = service.claims[f"CLM-{index + 1:06d}"]
    params = {"claimId": claim.data["id"], "Idempotency-Key": f"seed-payment-{index}"}
    if index < 6:
        upload = {"file": f"Invoice {index + 1}".encode(), "category": "invoice"}
        service.upload_document(Call("adjuster", params, upload, f"invoice-{index + 1}.txt"))
        note = {"text": "Called the claimant.", "tags": ["phone", "intake"]}
        service.add_note(Call("adjuster", params, note))
    for action in HISTORIES[index % 8]:
        if action == "pay":
            method = {"type": "bank_transfer", "iban": "GB29NWBK60161331926819"}
            order = {"amountCents": estimate, "method": method}
            service.create_payment(Call("adjuster", params, order))
            claim.settled_by_request = False
            continue
        if action == "review":
            claim.data["assignee"] = "r.singh"
        move = {
            "action": action,
            "revision": claim.data["revision"],
            "amountCents": estimate,
            "reason": "The policy had lapsed.",
        }
        service.transition_claim(Call("adjuster", params, move))


def seeded(fault: str) -> Service:
    service = Service(fault)
    for index in range(24):
        _add_claim(service, index)
    return service
