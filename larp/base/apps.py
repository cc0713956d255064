from django.apps import AppConfig


class BaseConfig(AppConfig):
    name = "larp.base"
    # Tables, migrations and backups go by this.
    label = "core"
