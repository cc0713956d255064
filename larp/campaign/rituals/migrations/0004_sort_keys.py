from django.db import migrations

import larp.base.names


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
            field=larp.base.names.SortKeyField(default="", editable=False),
        ),
        larp.base.names.fill_sort_keys("rituals.Ritual"),
    ]
