"""How many of the five games' 85 rules that need software are made here, each in a test of its own."""

from importlib import import_module

NEED_SOFTWARE = {
    "a": "307 308 309 314 317",
    "b": "1 2 5 6 7 10 12 15 16 17 18 19 23 24 26 27 28 30 31 35",
    "c": "302 305 306 307 308 313 318 319 321 327 330 331 332 334 337 338 345 349 350 358 359 363 367 368"
    " 373 377 379 380",
    "d": "301 302 303 304 306 307 309 311 313 314 315 317",
    "e": "1 4 6 7 9 11 12 14 15 17 18 19 20 22 23 24 25 26 28 29",
}


def test_82_of_the_85_are_made_with_no_yaml():
    rules = {f"test_{game}_{number}" for game, numbers in NEED_SOFTWARE.items() for number in numbers.split()}
    modules = [
        import_module(f"tests.engine.nomic.authoring.real_rules.test_game_{game}") for game in NEED_SOFTWARE
    ]
    made = {name for module in modules for name in vars(module) if name.startswith("test_")}
    assert (len(made), len(rules)) == (82, 85)
    assert rules - made == {"test_b_16", "test_c_377", "test_d_313"}
