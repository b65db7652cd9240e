"""Every sentence that the library says. The page translates them by key."""

ENGLISH = {
    # Why no tour exists.
    "stuck": "The knight on {head} has no move left.",
    "cut_off": "{names} can no longer be reached.",
    "cut_off_apart": "No chain of moves joins {names} to the rest of the board.",
    "cut_off_home": "The knight can no longer get back to its start, {names}.",
    "two_ends": "{names} have only one way in each, so both would have to be last.",
    "three_ends": "{names} have only one way in each, but a route has just two ends.",
    "wrong_end": "{names} has only one way in, so it would have to be last, but {why}.",
    "trapped": "{names} can be entered only by the very next jump, and has no way out.",
    "end_taken": "{names} has to be last, but it has been visited already.",
    "end_far": "A closed tour cannot end on {names}: it is not one move from the start.",
    "end_never": "No tour of this board ends on {names}.",
    "colour": "The knight changes colour on every move, and {light} light and {dark} dark "
    "squares are left: the {short} ones run out.",
    "colour_end": "The knight changes colour on every move, so it cannot finish on {names}.",
    "colour_start": "A tour here must start and end on the corners' colour, which has one "
    "square more. {names} has the other.",
    "colour_closed": "A closed tour needs as many light squares as dark ones, "
    "and this board has {light} light and {dark} dark.",
    "starved": "These squares have too few ways in and out between them: {names}.",
    "theorem_open": "No tour exists on {size}: none does on 1xN, 2xN, 3x3, 3x5, 3x6 or 4x4.",
    "theorem_closed": "No closed tour exists on {size}: by Schwenk's theorem none does with "
    "a side of 1, 2 or 4, or on 3x6 or 3x8.",
    "theorem_inner": "With a side of 4, a tour must start and end on one of the two outer "
    "lines, and {names} is on an inner one.",
    "theorem_start": "No tour of {size} starts or ends on {names}.",
    "exhausted": "A complete search shows that no way on visits all the squares.",
    "exhausted_near": "A complete search of the squares near {names} shows that they cannot all "
    "be visited.",
    "exhausted_all": "Every way to go on was tried, and none visits all the squares.",
    "exhausted_pruned": "Every way to go on was tried, or dropped because it stranded a square "
    "or left too few of one colour.",
    # The steps of an explanation.
    "after": "After {name}, {said}",
    "suppose": "If you jump to {name}, {said}",
    "trouble_at": "You will lose: the trouble shows at {name}. Only one move is safe.",
    "trouble_ahead": "You will lose. Only one move is safe.",
    "used_up": "{name} has its way in and its way out, {a} and {b}, so no other square can use it.",
    "used_up_head": "The knight must jump from {name} to {a}, so it can jump nowhere else.",
    "used_up_last": "{name}, the last square, is entered from {a}, so no other square can use it.",
    "no_loop": "The jump {a}–{b} is ruled out: it would close a loop.",
    "no_early": "The jump {a}–{b} is ruled out: it would end the route early, on {last}.",
    "both_ways": "{name} cannot be last ({why}), so it needs both its ways: {a} and {b}.",
    "must_be_last": "{name} has only one way in, from {a}, so it must be last.",
    "one_way_last": "{name}, the last square, can be reached only from {a}.",
    "one_move": "The knight on {name} can go only to {a}.",
    "no_move": "The knight on {name} has no move.",
    "no_way_in": "{name} has no way in.",
    "two_lasts": "Both {a} and {b} have just one way in, and only one can be last.",
    "crowded": "So {name} needs links to {names}, but it has just one way in and one way out.",
    "crowded_head": "So the knight on {name} must jump to both of {names} at once.",
    "crowded_last": "So {name} needs links to {names}, but the last square has just one.",
    "links_loop": "So {a}–{b} closes a loop, which the knight could never enter.",
    "links_early": "So {a}–{b} completes the way {way} from the knight to the last square, "
    "{last}, with others still free.",
    "only_search": "No short argument shows the loss: only a complete search does.",
    "only_legal": "{name} is the only legal move.",
    "only_move": "So {name} is the only move that does not lose.",
    "fewest_wins": "No move has fewer ways on than {name} ({n}), and a search shows that it wins.",
    "search_wins": "A search shows that {name} wins.",
    "one_way_left": "Pass it by, and {name} has just one way in left.",
    "why_other_last": "{last} must be last",
    "why_far_from_home": "it cannot jump to the start",
    "why_ends_dark": "the tour ends on a dark square",
    "why_ends_light": "the tour ends on a light square",
    # Why a search gave up.
    "time": "Gave up after {seconds} s. There may still be a tour.",
    "too_big": "Gave up: this position is too large to settle. There may still be a tour.",
    "dead_end": "Stuck on {names}, and this method never goes back. There may still be a tour.",
    # Words that go into other sentences.
    "light": "light",
    "dark": "dark",
    # Bad boards, squares and routes.
    "bad_size": "'{text}' is not a board size. Write rows x columns, such as 6x6.",
    "bad_side": "Rows and columns must be whole numbers from 1 up, not {text}.",
    "board_limit": "{size} is over the limit of {limit} squares.",
    "holes_limit": "This board has more than the limit of {limit} holes.",
    "square_is_hole": "{name} is a hole.",
    "search_limit": "This search takes a board of at most {limit} squares a side.",
    "duel_limit": "A duel is limited to {limit} squares.",
    "all_holes": "Every square of this board is a hole.",
    "bad_name": "'{text}' is not a square. Write a letter and a number, such as a1.",
    "bad_square": "{text} is not a square. Give (row, col), as whole numbers.",
    "bad_argument": "{name} must be {wanted}, not {text}.",
    "off_board": "{text} is off the {size} board.",
    "step_off_board": "Step {step}, {text}, is off the {size} board.",
    "step_in_hole": "Step {step}, {name}, is a hole.",
    "step_repeats": "Step {step} visits {name} a second time.",
    "step_illegal": "Step {step}, from {before} to {name}, is not a knight's move.",
    "end_in_hole": "The last square, {name}, is a hole.",
    # Bad links.
    "link_damaged": "This link is cut off or altered. Ask for it to be sent again.",
    "link_newer": "This link is from a newer version of the app, or is altered. "
    "Update the app, or ask for the link again.",
    "link_limit": "This link is over the limit of {limit} characters.",
    "link_no_board": "This link names squares but no board. Add one, such as board=6x6.",
    "link_flag": "In this link, {name} must be 1 or 0, not '{text}'.",
    "link_level": "There is no level '{text}'. The levels go from 1 to {last}.",
    "link_date": "'{text}' is not a date from 1970 on. Write it like 2027-03-09.",
    "link_result": "The result in this link makes no sense: {name} cannot be '{text}'.",
    # Bad texts.
    "text_limit": "This text is over the limit of {limit} characters.",
    "text_lines": "This text is over the limit of {limit} lines.",
    "text_encoding": "This is not text in UTF-8, UTF-16 or GB18030, nor a picture of ours.",
    "text_unknown": "No route found. Give a number grid, square names, coordinate pairs, "
    "move digits with a start, a map of holes or a link.",
    "text_stray": "Line {line}: cannot read '{text}'.",
    "text_json": "This JSON is not a route: {text}.",
    "text_json_keys": "This JSON is not a route: it needs rows, cols and route.",
    "text_size": "The text is for a {size} board, but {given} was asked for.",
    "text_no_size": "The size of the board is ambiguous: the text does not show it. "
    "Give the size, for example with 6x6 on the first line.",
    "text_no_start": "Move digits need a start square, such as 'a6 2134'.",
    "text_digit": "Step {step} is the digit {text}, but move digits go from 0 to 7.",
    "text_origin": "Ambiguous: these pairs could count from 0 or from 1. "
    "Say which, for example with 'from 1' on the first line.",
    "text_map": "Ambiguous: the holes in this map could be '{first}' or '{second}'. "
    "Say which, for example with 'hole={first}' on the first line.",
    "text_several": "This text holds {n} routes. Use read_all to get them all.",
    "text_several_out": "This text holds {n} routes, and only one can be written out.",
    "text_progress": "This link holds a player's progress, and no position. Open it on the page.",
    "route_of": "Route {n} of {total}: {text}",
    "grid_ragged": "Line {line} has {found} squares, but the first row has {wanted}.",
    "grid_ragged_one": "Line {line} has one square, but the first row has {wanted}.",
    "grid_repeat": "The number {number} appears twice, on {before} and {name}.",
    "grid_missing": "The number {number} is missing.",
    "grid_replaced": "The number {number} is missing, and {twice} appears twice.",
    "grid_illegal": "Number {number}, on {name}, is not a knight's move from {previous}, "
    "on {before}.",
    # What a reading assumed.
    "assumed_size": "The text gives no size, so {size} is assumed.",
    "assumed_in_play": "The text gives no size, so it is read as {size}, like your board. "
    "For another, put it on the first line, such as 8x8.",
    "assumed_origin": "These pairs could count from 0 or from 1. This is from 1.",
    "assumed_hole": "Either symbol of this map could mean a hole. This takes '{symbol}'.",
    "assumed_gaps": "The gaps in the grid are taken for holes.",
    "assumed_free": "Each '{symbol}' is taken for an unvisited square. If they are holes "
    "('hole={symbol}' on the first line), this is a whole tour.",
    # Bad pictures.
    "scan_no_board": "No board was found in this picture.",
    "scan_damaged": "This picture is damaged, or of a kind that cannot be opened here.",
    "scan_limit": "This picture is over the limit of {limit} megapixels.",
    "scan_needs_pillow": "Reading a screenshot needs Pillow, from the extra 'scan'.",
    "scan_no_knight": "The knight was not found in this picture. Name it with `scan --knight`.",
    # Jobs that are too large.
    "count_time": "Counting did not finish within {seconds} s.",
    "count_size": "This position has too many open squares to count within the memory limit.",
    "method_limit": "The step-by-step methods take at most {limit} squares. Use method 'auto'.",
    "tours_memory": "Listing the tours of this board would pass the memory limit.",
    "route_limit": "A route of over {limit} squares is too large for tuples. Use cells or digits.",
    "export_limit": "The {format} format is limited to boards of {limit} squares. Use digits.",
    "line_limit": "A line picture is limited to boards of {limit} squares.",
    "digits_limit": "Over {limit} move digits are read only as the export writes them: the size "
    "on the first line, and the start and the digits on the second.",
    "array_limit": "A grid of over {limit} squares is read only if it is a whole tour, in an "
    "array of integers.",
    # Clues that cannot fit.
    "clue_past": "The clue {step}, on {names}, is past the end: the board has {total} squares.",
    "clue_shared": "{a} and {b} are both on {names}.",
    "clue_colour_same": "From {a} to {b} is an even number of jumps, but {x} to {y} always takes "
    "an odd number.",
    "clue_colour_other": "From {a} to {b} is an odd number of jumps, but {x} to {y} always takes "
    "an even number.",
    "clue_far": "{a}, on {x}, is too far from {b}, on {y}.",
    "clue_missed": "{step} has to be on {names}, but the route has it on {taken}.",
    "clue_taken": "{names} has to be {step}, but the route took it as {by}.",
    "exhausted_clues": "A complete search shows that no tour fits these numbers.",
    "exhausted_ending": "A complete search shows that no way on visits all the squares and ends "
    "where it must.",
    "exhausted_rules": "A complete search shows that no tour from here keeps all these rules.",
    # The steps of a numbered puzzle.
    "gap_one_way": "From {a} to {b} there is only one way, by {names}.",
    "gap_agrees": "Every way from {a} to {b} has {step} on {name}.",
    "gap_no_way": "There is no way from {a} to {b} over the empty squares.",
    "number_one_way": "Only one empty square is a jump from {a}, so {step} is on {name}.",
    "number_stuck": "No empty square is a jump from {a}, so {step} has no place.",
    "doors_two": "{name} needs a way in and out, and only {x} and {y} can still link to it."
    " One is {a}, so {name} is {step}.",
    "doors_too_few": "{name} needs a way in and a way out, and no two squares can still link to "
    "it.",
    "square_one_number": "Of the missing numbers, only {step} can reach {name}.",
    "square_no_number": "None of the missing numbers can reach {name}.",
    "number_given": "{step} is given, on {name}.",
    # Patterns that cannot be had.
    "symmetry_board": "The board itself does not look the same after that turn. A whole 6x6 or "
    "10x10 has tours with that turn.",
    "symmetry_colour": "The turn would move each step {n} places along the tour, and the colours "
    "of the squares do not allow that. A whole 6x6 or 10x10 has tours with that turn.",
    "colour_turn": "A tour that a turn leaves the same is closed, and no closed tour has an odd "
    "number of squares. A whole 6x6 or 10x10 has tours with that turn.",
    "magic_odd": "With an odd side the sums cannot all be equal: some lines would be odd and "
    "others even, or the total would not share out. The 8x8 has magic tours.",
    "magic_even": "By Jelliss's theorem no tour is magic where both sides are among 2, 6, 10, 14 "
    "and so on. The 8x8 has magic tours.",
    "magic_share": "The numbers 1 to {total} cannot be shared equally among the rows and among "
    "the columns. The whole 8x8 has magic tours.",
    "magic_quarter": "A quarter turn needs a square board of side 6, 10, 14 and so on, and there "
    "no tour is magic. The 8x8 has magic tours with a half turn.",
    # Bad rules.
    "rule_ignored": "'{solver}' cannot honour the rule '{rule}'.",
    "bad_clue": "'{text}' is not a clue. Write a step and a square, such as 9:e3.",
    "clue_twice": "The clue {step} is given on two squares.",
    "clue_in_hole": "The clue {step} is on {name}, which is a hole.",
    "clues_limit": "A numbered puzzle is limited to {limit} squares.",
    "pattern_limit": "This search is limited to {limit} squares.",
    "link_kind": "In this link, kind must be numbers or shape, not '{text}'.",
    "not_a_tour": "This is not a whole tour: {text}",
    "colours_alternate": "Every jump changes colour. The next square, number {step}, is {next}, "
    "so square {total}, the last, is {last}.",
    "why_colours": "every jump changes colour, so from a {first} start the tour ends on a {last} "
    "square",
    "fewest_loses": "Each move with the fewest ways on ({n}) loses. A search shows that {name} "
    "wins.",
    # What is special about a tour.
    "is_closed": "It is closed.",
    "is_mirror": "It is its own mirror image.",
    "is_half": "A half turn leaves it the same.",
    "is_quarter": "A quarter turn leaves it the same.",
    "is_magic": "It is magic: every row has the same sum, and so has every column.",
    "turns_and_crossings": "Turns: {turns}. Crossings: {crossings}.",
    # Boards that a text leaves in doubt.
    "assumed_holes": "Each '{symbol}' is taken for a hole. If they are unvisited squares, put "
    "'hole=none' on the first line.",
    "assumed_next_moves": "Each '{symbol}' is on a next move, and is taken for an unvisited "
    "square. If they are holes, put 'hole={symbol}' on the first line.",
    "assumed_edge": "The table has a blank edge, and is read as {size}. If it is {other}, put "
    "that on the first line.",
    "text_edge": "Ambiguous: the table has a blank edge, and could be {size} or {other}. "
    "Say which on the first line.",
    "assumed_numbers_only": "The rows are uneven, so only their numbers are read, as {size}.",
    "text_is_puzzle": "Many of this grid's numbers are missing, so it is a puzzle, not a route. "
    "Read it with clues=True, or put 'clues' on the first line.",
    "text_no_blanks": "This puzzle does not show its empty squares. Write a '.' for each.",
    "assumed_cut_short": "The board from line {line} is cut short, and is left out.",
    "text_cut_short": "Line {line}: the board is cut short with '...'. Print all of it.",
}
