"""Arena battles and the challenges that lead to them. The rules are `larp.arena.rules`."""
