"""Which stored claims say the same as a new one?"""
