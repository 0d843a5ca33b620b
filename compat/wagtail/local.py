WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
# Its requests would race with the journey's for the lock of the SQLite file.
WAGTAIL_AUTOSAVE_INTERVAL = 0
