"""Check a claim, accept its correction, and download the result: client.py URL TOKEN"""

import sys
import time

import requests

url, token = sys.argv[1:]
api = requests.Session()
api.headers["Authorization"] = f"Bearer {token}"
api.hooks["response"].append(lambda response, **options: response.raise_for_status())

slug = api.get(f"{url}/api/v1/").json()["projects"][0]["slug"]
project = f"{url}/api/v1/projects/{slug}"

new = {"id": "ferry-1", "claim": "The ferry was built in 1989.", "evidence": "The ferry was built in 1998."}
claim = api.post(f"{project}/claims/", json=new).json()
address = f"{project}/claims/{claim['number']}/"
while claim["status"] == "checking":
    time.sleep(0.5)
    claim = api.get(address).json()

if claim["status"] == "to_review" and claim["correction"]:
    api.post(f"{address}review/", json={"version": claim["version"], "decision": "accepted"})

print(api.get(f"{project}/exports/corrections/", params={"reviewed": "true"}).content.decode(), end="")
