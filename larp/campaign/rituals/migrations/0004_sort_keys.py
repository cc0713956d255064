from django.db import migrations

import larp.core.names


class Migration(migrations.Migration):
    dependencies = [
        ("rituals", "0003_consent"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="ritual",
            options={"ordering": ["bones_needed", "sort_key"]},
        ),
        migrations.AddField(
            model_name="ritual",
            name="sort_key",
            field=larp.core.names.SortKeyField(default="", editable=False),
        ),
        larp.core.names.fill_sort_keys("rituals.Ritual"),
    ]
