"""A larger model behind an OpenAI-compatible address, as one more source of candidates."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic

import requests

from factcheck.nlp.config import EndpointSettings

INSTRUCTIONS = (
    "You are a copy editor. The evidence contradicts the claim. Change as few words of the claim as it takes to "
    "make it agree with the evidence. Use no other knowledge, and do not merely add 'not'. "
    "Reply with the sentence alone."
)
AT_ONCE = 4
WAIT_SECONDS, REST_SECONDS = 30, 60
LONGEST_REPLY = 400  # tokens
logger = logging.getLogger(__name__)


@dataclass
class Endpoint:
    settings: EndpointSettings
    resting_until: float = field(default=0.0, init=False)

    def rewrite(self, cases: Sequence[tuple[str, str]]) -> list[str | None]:
        """For each (claim, evidence). Checks go on without it while it fails, and it is left alone for a minute."""
        with ThreadPoolExecutor(AT_ONCE) as pool:
            return list(pool.map(lambda case: self._ask(*case), cases))

    def _ask(self, claim: str, evidence: str) -> str | None:
        if monotonic() < self.resting_until:
            return None
        url, model, key = self.settings
        messages = [
            {"role": "system", "content": INSTRUCTIONS},
            {"role": "user", "content": f"Evidence: {evidence}\n\nClaim: {claim}"},
        ]
        try:
            response = requests.post(
                f"{url.rstrip('/')}/chat/completions",
                json={"model": model, "messages": messages, "temperature": 0, "max_tokens": LONGEST_REPLY},
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=WAIT_SECONDS,
                allow_redirects=False,  # drafts go to the address that the operator named, and to no other
            )
            response.raise_for_status()
            reply = response.json()["choices"][0]["message"]["content"]
            return str(reply.rpartition("</think>")[2].strip().splitlines()[0])
        except (requests.RequestException, LookupError, TypeError, AttributeError) as error:
            self.resting_until = monotonic() + REST_SECONDS
            logger.warning("The model at FACTCHECK_LLM_URL gave no answer (%s), so it is left out for now.", error)
            return None
