from dueling.web.records.tokens import duel_tokens

as_json = as_text = duel_tokens
