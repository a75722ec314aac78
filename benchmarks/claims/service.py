"""The data and one handler for each operation."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone
from hashlib import sha256
from typing import Any

from benchmarks.claims.contract import Json, Violation
from benchmarks.claims.wire import ApiError, Call, Reply, crash, invalid, unauthorized

EPOCH = datetime(2025, 3, 3, 9, tzinfo=UTC)
MOVES: dict[str, dict[str, str]] = {
    "draft": {"submit": "submitted", "withdraw": "withdrawn"},
    "submitted": {"review": "in_review", "withdraw": "withdrawn"},
    "in_review": {"approve": "approved", "deny": "denied"},
    "denied": {"reopen": "in_review"},
    "approved": {},
    "settled": {},
    "withdrawn": {},
}


@dataclass
class Claim:
    number: int
    data: Json
    events: list[Json] = field(default_factory=list)
    notes: list[Json] = field(default_factory=list)
    payment_keys: dict[str, Json] = field(default_factory=dict)
    deleted: bool = False
    reopened: bool = False
    edited_by: str | None = None
    settled_by_request: bool = False


def missing(what: str) -> ApiError:
    return ApiError(404, "not_found", f"There is no such {what}.")


def conflict(claim: Claim, code: str, detail: str, **extra: Any) -> ApiError:
    state = {
        "claimStatus": claim.data["status"],
        "currentRevision": claim.data["revision"],
        "allowedActions": list(MOVES[claim.data["status"]]),
    }
    return ApiError(409, code, detail, **(state | extra))


class Service:
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.claims: dict[str, Claim] = {}
        self.documents: dict[str, Json] = {}
        self.payments: dict[str, Json] = {}
        self.counters: Counter[str] = Counter()

    def _id(self, prefix: str) -> str:
        self.counters[prefix] += 1
        return f"{prefix}-{self.counters[prefix]:06d}"

    def _log(self, claim: Claim, kind: str, call: Call) -> str:
        """Records an event and returns its time."""
        self.counters["clock"] += 1
        moment = EPOCH + timedelta(minutes=self.counters["clock"])
        at = moment.strftime("%Y-%m-%dT%H:%M:%SZ")
        if self.fault == "offset-timestamps":
            zone = timezone(timedelta(hours=5, minutes=30))
            at = moment.astimezone(zone).isoformat(timespec="milliseconds")
        claim.events.append(
            {"sequence": len(claim.events) + 1, "type": kind, "actor": call.actor, "at": at}
        )
        return at

    def _revise(self, claim: Claim, kind: str, call: Call, changes: Json) -> None:
        claim.data.update(changes, updatedAt=self._log(claim, kind, call))
        claim.data["revision"] += 1

    def etag(self, claim: Claim, revision: int | None = None) -> str:
        tag = f"rev-{revision or claim.data['revision']}"
        if self.fault == "hashed-etags":
            tag = sha256(f"{claim.number}/{tag}".encode()).hexdigest()[:20]
        return f'"{tag}"'

    def _show(self, claim: Claim) -> Reply:
        return Reply(200, dict(claim.data), {"ETag": self.etag(claim)})

    def _claim(self, call: Call) -> Claim:
        claim = self.claims.get(call.params["claimId"])
        if claim is None or claim.deleted:
            raise missing("claim")
        return claim

    def _document(self, call: Call) -> Json:
        document = self.documents.get(call.params["documentId"])
        if document is None or self.claims[document["claimId"]].deleted:
            raise missing("document")
        return document

    def _documents_of(self, claim: Claim) -> list[Json]:
        return [d for d in self.documents.values() if d["claimId"] == claim.data["id"]]

    def _live(self) -> list[Claim]:
        return [claim for claim in self.claims.values() if not claim.deleted]

    def _page_size(self, call: Call) -> int:
        limit: int = call.params["limit"]
        return min(limit, 3) if self.fault == "short-pages" else limit

    def get_health(self, call: Call) -> Reply:
        return Reply(200, {"status": "ok"})

    def track_claim(self, call: Call) -> Reply:
        for claim in self._live():
            if claim.data["trackingCode"] != call.params["trackingCode"]:
                continue
            denied = claim.data["status"] == "denied"
            if self.fault == "denied-tracking-needs-token" and denied and call.role is None:
                raise unauthorized()
            return Reply(200, {k: claim.data[k] for k in ("trackingCode", "status", "updatedAt")})
        raise missing("claim")

    def list_claims(self, call: Call) -> Reply:
        wanted, cursor = call.params["filter"], call.params.get("cursor")
        statuses = call.params.get("status", MOVES)
        newest = call.params["sort"] == "newest"
        if self.fault == "status-list-refused" and len(call.params.get("status", ())) > 1:
            raise invalid([Violation("status", "enum")])
        if self.fault == "newest-cursor-crash" and newest and cursor:
            raise crash()
        found = [
            claim
            for claim in self._live()
            if claim.data["status"] in statuses
            and wanted.get("kind") in (None, claim.data["incident"]["kind"])
            and wanted.get("policyNumber") in (None, claim.data["policyNumber"])
            and claim.data["estimateCents"] >= wanted.get("minEstimateCents", 0)
        ]
        rest = found[::-1] if newest else found
        if cursor:
            last = int(cursor[2:], 16)
            rest = [c for c in rest if (c.number < last if newest else c.number > last)]
        page = rest[: self._page_size(call)]
        following = f"c_{page[-1].number:08x}" if len(rest) > len(page) else None
        body: Json = {"items": [c.data for c in page], "total": len(found), "nextCursor": following}
        if self.fault == "last-page-cursor-missing" and cursor and following is None:
            del body["nextCursor"]
        return Reply(200, body)

    def create_claim(self, call: Call) -> Reply:
        if self.fault == "leap-day-crash" and call.body["lossDate"].endswith("-02-29"):
            raise crash()
        claim_id = self._id("CLM")
        claim = self.claims[claim_id] = Claim(self.counters["CLM"], {})
        at = self._log(claim, "created", call)
        claim.data = {
            "id": claim_id,
            "trackingCode": f"TRK-{claim.number * 2654435761 % 2**32:08X}",
            "description": None,
            **call.body,
            "status": "draft",
            "assignee": None,
            "approvedCents": None,
            "paidCents": 0,
            "denialReason": None,
            "revision": 1,
            "createdAt": at,
            "updatedAt": at,
        }
        return Reply(201, claim.data, {"Location": f"/claims/{claim_id}", "ETag": self.etag(claim)})

    def get_claim(self, call: Call) -> Reply:
        claim = self._claim(call)
        headers = {"ETag": self.etag(claim)}
        known = call.params.get("If-None-Match", "").split(",")
        if any(tag.strip().removeprefix("W/") in ("*", headers["ETag"]) for tag in known):
            return Reply(304, None, headers)
        body = dict(claim.data)
        if self.fault == "edited-claim-leak" and claim.edited_by:
            body["updatedBy"] = claim.edited_by
        if self.fault == "settled-amount-string" and claim.settled_by_request:
            body["paidCents"] = str(body["paidCents"])
        if self.fault == "null-hospital-dropped":
            body["incident"] = {k: v for k, v in body["incident"].items() if v is not None}
        return Reply(200, body, headers)

    def update_claim(self, call: Call) -> Reply:
        claim = self._claim(call)
        given, revision = call.params["If-Match"], claim.data["revision"]
        if given not in ("*", self.etag(claim)):
            status = 412
            if self.fault == "stale-etag-status" and any(
                given == self.etag(claim, old) for old in range(1, revision)
            ):
                status = 428
            raise ApiError(status, "stale_etag", "Read the claim again.", currentRevision=revision)
        if claim.data["status"] not in ("draft", "submitted", "in_review"):
            raise conflict(claim, "claim_frozen", "The claim can no longer be edited.")
        changes = dict(call.body)
        clears = changes.get("assignee", "") is None and claim.data["assignee"] is not None
        if self.fault == "clear-assignee-refused" and clears:
            raise invalid([Violation("body.assignee", "not null")])
        if changes.get("estimateCents", 0) is None:
            del changes["estimateCents"]
        self._revise(claim, "edited", call, changes)
        claim.edited_by = call.actor
        return self._show(claim)

    def delete_claim(self, call: Call) -> Reply:
        claim = self._claim(call)
        if claim.data["status"] not in ("draft", "withdrawn"):
            raise conflict(claim, "claim_active", "Only a draft or withdrawn claim can be deleted.")
        claim.deleted = True
        return Reply(204)

    def transition_claim(self, call: Call) -> Reply:
        claim = self._claim(call)
        action, status, revision = call.body["action"], claim.data["status"], claim.data["revision"]
        extra: Json = {}
        if self.fault == "terminal-actions-null" and status in ("settled", "withdrawn"):
            extra["allowedActions"] = None
        if self.fault == "stale-revision-shape" and call.body["revision"] < revision:
            extra["currentRevision"] = str(revision)
        if call.body["revision"] != revision:
            raise conflict(claim, "stale_revision", "Read the claim again.", **extra)
        if action not in MOVES[status]:
            raise conflict(claim, "illegal_transition", f"Cannot {action} when {status}.", **extra)
        if self.fault == "second-decision-crash" and claim.reopened:
            raise crash()
        changes: Json = {"status": MOVES[status][action]}
        if action == "approve":
            changes["approvedCents"] = call.body["amountCents"]
        elif action == "deny":
            changes["denialReason"] = call.body.get("reason")
        elif action == "reopen":
            changes["denialReason"] = None
            claim.reopened = True
        self._revise(claim, "status_changed", call, changes)
        return self._show(claim)

    def list_events(self, call: Call) -> Reply:
        claim = self._claim(call)
        start = call.params["after"]
        end = start + self._page_size(call)
        link = f"/claims/{claim.data['id']}/events?after={end}&limit={call.params['limit']}"
        more = end < len(claim.events)
        return Reply(200, {"items": claim.events[start:end], "next": link if more else None})

    def upload_document(self, call: Call) -> Reply:
        claim = self._claim(call)
        digest = sha256(call.body["file"]).hexdigest()
        if self.fault == "duplicate-upload-crash" and any(
            (d["sha256"], d["filename"]) == (digest, call.filename)
            for d in self._documents_of(claim)
        ):
            raise crash()
        document_id = self._id("DOC")
        document = self.documents[document_id] = {
            "id": document_id,
            "claimId": claim.data["id"],
            "filename": call.filename,
            "category": call.body.get("category", "other"),
            "caption": call.body.get("caption"),
            "sizeBytes": len(call.body["file"]),
            "sha256": digest,
            "uploadedBy": call.actor,
            "uploadedAt": self._log(claim, "document_added", call),
        }
        return Reply(201, document, {"Location": f"/documents/{document_id}"})

    def list_documents(self, call: Call) -> Reply:
        return Reply(200, {"items": self._documents_of(self._claim(call))})

    def get_document(self, call: Call) -> Reply:
        row = self.documents.get(call.params["documentId"])
        if self.fault == "orphan-document-crash" and row and self.claims[row["claimId"]].deleted:
            raise crash()
        return Reply(200, self._document(call))

    def delete_document(self, call: Call) -> Reply:
        document = self.documents.pop(self._document(call)["id"])
        kind = "document_deleted" if self.fault == "removal-event-type" else "document_removed"
        self._log(self.claims[document["claimId"]], kind, call)
        return Reply(204)

    def add_note(self, call: Call) -> Reply:
        claim = self._claim(call)
        note = {
            "id": self._id("NOT"),
            "claimId": claim.data["id"],
            "text": call.body["text"],
            "internal": call.body.get("internal", False),
            "followUpOn": call.body.get("followUpOn"),
            "tags": call.body.get("tags", [])[:4],
            "author": call.actor,
            "createdAt": self._log(claim, "note_added", call),
        }
        claim.notes.append(note)
        return Reply(201, note)

    def list_notes(self, call: Call) -> Reply:
        row = self.claims.get(call.params["claimId"])
        if self.fault == "deleted-parent-html" and row and row.deleted:
            return Reply(404, "<html><body><h1>Not Found</h1></body></html>")
        notes = [n for n in self._claim(call).notes if call.role != "agent" or not n["internal"]]
        if self.fault == "single-tag-scalar":
            notes = [n | {"tags": n["tags"][0]} if len(n["tags"]) == 1 else n for n in notes]
        return Reply(200, {"items": notes})

    def create_payment(self, call: Call) -> Reply:
        claim = self._claim(call)
        key, amount = call.params["Idempotency-Key"], call.body["amountCents"]
        method = dict(call.body["method"])
        if method["type"] == "cheque":
            method.pop("iban", None)
        order = {"amountCents": amount, "method": method, "memo": call.body.get("memo")}
        if earlier := claim.payment_keys.get(key):
            if any(earlier[name] != value for name, value in order.items()):
                raise conflict(claim, "key_reused", "The key was used with another body.")
            status = 208 if self.fault == "replay-status" else 200
            return Reply(status, earlier, {"Location": f"/payments/{earlier['id']}"})
        if claim.data["status"] != "approved":
            raise conflict(claim, "not_payable", "Only an approved claim can be paid.")
        remaining = claim.data["approvedCents"] - claim.data["paidCents"]
        if amount > remaining:
            extra = {"remainingCents": remaining}
            if self.fault == "overpayment-extra-field":
                extra["ledgerAccount"] = 4410
            raise conflict(claim, "overpayment", "That is more than remains.", **extra)
        changes = {"paidCents": claim.data["paidCents"] + amount}
        if amount == remaining:
            changes["status"] = "settled"
            claim.settled_by_request = True
        self._revise(claim, "payment_issued", call, changes)
        payment = {
            "id": self._id("PAY"),
            "claimId": claim.data["id"],
            **order,
            "issuedAt": claim.data["updatedAt"],
        }
        self.payments[payment["id"]] = claim.payment_keys[key] = payment
        if self.fault == "cheque-location-missing" and method["type"] == "cheque":
            return Reply(201, payment)
        return Reply(201, payment, {"Location": f"/payments/{payment['id']}"})

    def get_payment(self, call: Call) -> Reply:
        payment = self.payments.get(call.params["paymentId"])
        if payment is None:
            raise missing("payment")
        iban = payment["method"].get("iban")
        if self.fault == "auditor-iban-masked" and call.role == "auditor" and iban:
            masked = iban[-4:].rjust(len(iban), "*")
            payment = payment | {"method": payment["method"] | {"iban": masked}}
        return Reply(200, payment)

    def get_reserves(self, call: Call) -> Reply:
        scope = call.params.get("scope", {"groupBy": "kind"})
        groups: dict[str, list[int]] = {}
        for claim in self._live():
            data = claim.data
            recent = data["lossDate"] >= scope.get("lossFrom", "")
            if recent and data["status"] in scope.get("statuses", MOVES):
                key = data["incident"]["kind"] if scope["groupBy"] == "kind" else data["status"]
                groups.setdefault(key, []).append(data["estimateCents"])
        rows = [
            {"key": key, "claims": len(amounts), "estimateCents": sum(amounts)}
            for key, amounts in sorted(groups.items())
        ]
        total: int | None = sum(sum(amounts) for amounts in groups.values())
        if self.fault == "empty-report-null" and not rows:
            total = None
        return Reply(200, {"groupBy": scope["groupBy"], "totalCents": total, "rows": rows})
