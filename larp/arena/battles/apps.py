from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "larp.arena.battles"
    # Tables, migrations and backups go by this.
    label = "arena"
