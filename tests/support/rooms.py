"""A room, as its lecturer and its phones use it over HTTP."""

CHOICE = {"id": "q", "choices": ["up", "down", "neither"]}


class Room:
    def __init__(self, client):
        made = client.post("/api/rooms").raise_for_status().json()
        self.client, self.code, self.key = client, made["code"], made["key"]
        self.path = f"/api/rooms/{self.code}"
        self.lecturer = {"Authorization": f"Bearer {self.key}"}

    def put(self, question=None, slide="xor#3", press=0):
        screen = {"slide": slide, "press": press, "question": question}
        return self.client.put(self.path, json=screen, headers=self.lecturer)

    def get(self):
        return self.client.get(self.path)

    def poll(self, tag, wait=25):
        return self.client.get(self.path, params={"wait": wait}, headers={"If-None-Match": tag})

    def answer(self, voter, question="q", **answer):
        body = {"voter": voter, "question": question, **answer}
        return self.client.post(f"{self.path}/answers", json=body)

    def tally(self):
        return self.client.get(f"{self.path}/answers", headers=self.lecturer).json()

    def end(self):
        return self.client.delete(self.path, headers=self.lecturer)
