"""The ways that storage fails. Each message is fit for an admin and holds no secret."""


class StoreError(Exception):
    pass


class Unavailable(StoreError):
    """No clear answer came. If this was a write, it may have happened, or may yet."""


class Unwritable(Unavailable):
    """The disk is full or takes no writes, and nothing of this write happened."""


class Conflict(StoreError):
    """Someone else wrote first, and nothing of this write happened."""


class TooLarge(StoreError):
    pass


class Damaged(StoreError):
    """Something stored cannot be read."""


class Newer(Damaged):
    """Something was stored by a later release."""
