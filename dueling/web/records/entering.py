from dueling.web.records.bestiary import my_bestiary
from dueling.web.records.tokens import duel_tokens

enter_duel, score_sheet = my_bestiary, duel_tokens
