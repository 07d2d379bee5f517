"""The lines of a batch of journeys."""

from dataclasses import dataclass

from leaper.errors import InputError, quote
from leaper.family.lines import Lines
from leaper.model.board import Board
from leaper.model.journey import Journey
from leaper.model.map_files import Map, ScenarioMaps
from leaper.model.pieces import parse_piece
from leaper.notation.scenarios import is_header, parse_scenario


@dataclass(frozen=True)
class JourneyLines(Lines):
    """The board and piece that a batch of `START GOAL` lines shares. See `Map` for `water`."""

    board: Board
    piece: str = "knight"
    water: Board | None = None
    origin: str | None = None

    def __post_init__(self) -> None:
        parse_piece(self.piece)

    def read(self, line: str) -> Journey:
        squares = ",".join(map(str.strip, line.split(","))).split()
        if len(squares) != 2:
            scenario = len(squares) >= 9 or is_header(line)
            hint = "; a scenario file's name must end in .scen" if scenario else ""
            expected = "two squares such as a1 h8 or 0,0 7,7"
            raise InputError(f"found {quote(line)}, expected {expected}{hint}")
        return Map(self.board, water=self.water).journey(squares, self.piece, self.origin)


@dataclass(frozen=True)
class ScenarioLines(Lines):
    """The maps and the piece for the lines of a Moving AI scenario file."""

    maps: ScenarioMaps
    piece: str

    def read(self, line: str) -> Journey:
        return self.maps.journey(parse_scenario(line), self.piece)
