def catalogue():
    return {"entry": []}


def making(ids):
    pass
