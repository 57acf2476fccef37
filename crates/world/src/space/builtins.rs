//! The internal actions that ask about spaces.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Reliance, Usage};
use mopsus_logic::{Call, Term, atom};

use super::area::Point;
use crate::builtins::Run;
use crate::scene::Scene;

pub(crate) static SPACES: Family<Run> = Family {
    title: "In a world's spaces",
    builtins: &[
        Builtin {
            usage: Usage::of(".near(Fact, X, Y, Radius)").relying_on(Reliance::Fact),
            doc: "Each fact of a space that unifies with `Fact` and is at most `Radius` from the point: nearest first, and then row by row.",
            example: (
                ".findall(W, .near(at(W, _, _), 1, 1, 2), L); .print(L). \
                 space at(_, X, Y)[grid(9, 9)]. at(ann, 3, 3). at(bo, 1, 2). at(cy, 4, 1)",
                "[bo,ann]",
            ),
            run: |scene, call, args| {
                let (relation, area) = scene.spaces.find_area(need_pattern(&args[0])?)?;
                relation.near(area, &args[0], point(&args[1..])?, finite(&args[3])?, call, &mut scene.regions)
            },
        },
        Builtin {
            usage: Usage::of(".near(Fact, Place, Radius)").relying_on(Reliance::Fact),
            doc: "The same on roads, where the distance is that of the shortest way.",
            example: (
                ".findall(W, .near(at(W, _), inn, 5), L); .print(L). space road(A, B, Length)[roads]. \
                 space at(_, Place)[on(road)]. road(inn, mill, 4). road(mill, ford, 2). at(ann, ford). at(bo, mill)",
                "[bo]",
            ),
            run: |scene, call, args| {
                let ((relation, roads), mut found) =
                    (scene.spaces.find_roads(need_pattern(&args[0])?)?, Vec::new());
                for place in roads.within(place(&args[1])?, finite(&args[2])?, call) {
                    relation.visit_at(&[(0, place)], call, |row| {
                        found.push(row.head());
                        true
                    });
                }
                call.each(&args[0], Term::list(found))
            },
        },
        Builtin {
            usage: Usage::of(".around(Space, X, Y, Radius, OtherX, OtherY)").relying_on(Reliance::Arguments),
            doc: "Each other cell of a grid that is at most `Radius` from this one, row by row.",
            example: (
                ".findall([X, Y], .around(at, 0, 0, 1, X, Y), L); .print(L). space at(_, X, Y)[grid(9, 9)]",
                "[[1,0],[0,1],[1,1]]",
            ),
            run: |scene, call, args| {
                let (_, area) = scene.spaces.find_grid(&args[0])?;
                let (centre, radius, mut cells) =
                    (area.wrapped(point(&args[1..])?), finite(&args[3])?, Vec::new());
                call.reserve(
                    area.size.iter().map(|length| length.min(2.0 * radius + 1.0)).product::<f64>() as usize
                        * 24,
                )?;
                area.each_tile(centre, radius, 1.0, |cell| {
                    let cell = cell.map(f64::from);
                    cells.extend(
                        (cell != centre && area.distance(centre, cell) <= radius)
                            .then(|| tuple(cell.map(Term::number))),
                    );
                });
                call.each(&tuple([args[4].clone(), args[5].clone()]), Term::list(cells))
            },
        },
        Builtin {
            usage: Usage::of(".around(Space, Place, Radius, Other)").relying_on(Reliance::AnyFacts),
            doc: "Each other place that is at most `Radius` away by road, nearest first.",
            example: (
                ".findall(P, .around(road, inn, 1, P), L); .print(L). space road(A, B)[roads]. road(mill, inn). road(mill, ford)",
                "[mill]",
            ),
            run: |scene, call, args| {
                let places =
                    scene.spaces.find_roads(&args[0])?.1.within(place(&args[1])?, finite(&args[2])?, call);
                call.each(&args[3], Term::list(places.into_iter().skip(1)))
            },
        },
        Builtin {
            usage: Usage::of(".distance(Space, X1, Y1, X2, Y2, Distance)").relying_on(Reliance::Arguments),
            doc: "The distance between two points by the space's metric, whatever is in the way.",
            example: (".distance(at, 0, 0, 8, 2, D); .print(D). space at(_, X, Y)[grid(9, 9), torus]", "2"),
            run: |scene, call, args| {
                let (_, area) = scene.spaces.find_area(&args[0])?;
                call.give(
                    &args[5],
                    area.distance(area.wrapped(point(&args[1..])?), area.wrapped(point(&args[3..])?)).into(),
                )
            },
        },
        Builtin {
            usage: Usage::of(".distance(Space, From, To, Distance)").relying_on(Reliance::AnyFacts),
            doc: "The length of the shortest way by road. Fails if there is none.",
            example: (
                ".distance(road, inn, ford, D); .print(D). space road(A, B, Length)[roads]. road(inn, mill, 4). road(mill, ford, 2)",
                "6",
            ),
            run: |scene, call, args| {
                let way = scene.spaces.find_roads(&args[0])?.1.path(place(&args[1])?, place(&args[2])?, call);
                way.map_or(Ok(false), |(_, length)| call.give(&args[3], length.into()))
            },
        },
        Builtin {
            usage: Usage::of(".offset(Space, X1, Y1, X2, Y2, DX, DY)").relying_on(Reliance::Arguments),
            doc: "The shortest step from the first point to the second, which on a torus may cross an edge.",
            example: (
                ".offset(at, 0, 0, 8, 2, DX, DY); .print([DX, DY]). space at(_, X, Y)[plane(9, 9), torus]",
                "[-1,2]",
            ),
            run: |scene, call, args| {
                let (_, area) = scene.spaces.find_area(&args[0])?;
                give_point(
                    call,
                    &args[5..],
                    area.offset(area.wrapped(point(&args[1..])?), area.wrapped(point(&args[3..])?)),
                )
            },
        },
        Builtin {
            usage: Usage::of(".shift(Space, X, Y, DX, DY, NewX, NewY)").relying_on(Reliance::Arguments),
            doc: "Where a step leads. On a torus it comes round; elsewhere it fails if that is outside the space.",
            example: (
                ".shift(at, 0, 0, -1, 2, X, Y); .print([X, Y]). space at(_, X, Y)[grid(9, 9), torus]",
                "[8,2]",
            ),
            run: |scene, call, args| {
                let ((_, area), [x, y], [dx, dy]) =
                    (scene.spaces.find_area(&args[0])?, point(&args[1..])?, point(&args[3..])?);
                let end = area.wrapped([x + dx, y + dy]);
                Ok(area.contains(end) && give_point(call, &args[5..], end)?)
            },
        },
        Builtin {
            usage: Usage::of(".path(Space, X1, Y1, X2, Y2, Cells, Length?)").relying_on(Reliance::AnyFacts),
            doc: "A shortest path over passable cells: each `[X, Y]` after the first, up to the last. A diagonal step needs \
                  both cells beside it to be passable, and `manhattan` has none. Fails if there is no path.",
            example: (
                r#".path(at, 0, 0, 2, 0, P, L); .print(P, " ", L). space at(_, X, Y)[map([".#.", "..."])]"#,
                "[[0,1],[1,1],[2,1],[2,0]] 4",
            ),
            run: |scene, call, args| {
                let ((relation, area), from) = (scene.spaces.find_grid(&args[0])?, point(&args[1..])?);
                let Some(cells) = scene.spaces.path(relation, area, [from, point(&args[3..])?], call) else {
                    return Ok(false);
                };
                let length = [from]
                    .iter()
                    .chain(&cells)
                    .zip(&cells)
                    .map(|(last, next)| area.distance(*last, *next))
                    .sum();
                give_path(
                    call,
                    &args[5..],
                    Term::list(cells.iter().map(|cell| Term::list(cell.map(Term::number)))),
                    length,
                )
            },
        },
        Builtin {
            usage: Usage::of(".path(Space, From, To, Places, Length?)").relying_on(Reliance::AnyFacts),
            doc: "A shortest way by road: each place after `From`, up to `To`. It enters no place that holds a `solid` fact.",
            example: (
                ".path(road, inn, ford, P); .print(P). space road(A, B, Length)[roads]. \
                 road(inn, ford, 7). road(inn, mill, 4). road(mill, ford, 2)",
                "[mill,ford]",
            ),
            run: |scene, call, args| {
                let way = scene.spaces.find_roads(&args[0])?.1.path(place(&args[1])?, place(&args[2])?, call);
                way.map_or(Ok(false), |(places, length)| give_path(call, &args[3..], places, length))
            },
        },
        Builtin {
            usage: Usage::of(".passable(Space, X, Y)").relying_on(Reliance::AnyFacts),
            doc: "The point is in the space, is not blocked on its map, and holds no `solid` fact.",
            example: (
                ".findall(X, .range(X, 0, 3) & .passable(at, X, 0), L); .print(L). \
                 space at(_, X, Y)[map([\".#.\"])]. space crate(X, Y)[on(at), solid]. crate(2, 0)",
                "[0]",
            ),
            run: |scene, call, args| {
                let (relation, area) = scene.spaces.find_area(&args[0])?;
                Ok(scene.spaces.is_passable(relation, area, point(&args[1..])?, call))
            },
        },
        Builtin {
            usage: Usage::of(".random_free(Space, X, Y)"),
            doc: "A random passable cell that holds no fact of `Space`, or a random point of a plane. Fails if there is \
                  none. With `X` and `Y` bound, it tests that cell.",
            example: (
                ".random_free(at, X, Y); .print([X, Y]). space at(_, X, Y)[grid(2, 1)]. at(ann, 0, 0)",
                "[1,0]",
            ),
            run: random_free,
        },
        Builtin {
            usage: Usage::of(".terrain(Space, X, Y, Mark)").relying_on(Reliance::Arguments),
            doc: "Each cell of a map, row by row, with its character as a string.",
            example: (
                r#".terrain(at, X, Y, "S"); .print([X, Y]). space at(_, X, Y)[map(["..", ".S"])]"#,
                "[1,1]",
            ),
            run: terrain,
        },
    ],
};

fn finite(number: &Term) -> Result<f64, Box<Fault>> {
    number.as_number().filter(|value| value.is_finite()).ok_or_else(|| Fault::expected("a number", number))
}

/// The first two arguments.
fn point(args: &[Term]) -> Result<Point, Box<Fault>> {
    Ok([finite(&args[0])?, finite(&args[1])?])
}

fn place(term: &Term) -> Result<&Term, Box<Fault>> {
    if term.is_open() { Err(Fault::expected("a place", term)) } else { Ok(term) }
}

fn need_pattern(term: &Term) -> Result<&Term, Box<Fault>> {
    if term.args().is_empty() {
        Err(Fault::expected("a fact with its arguments, such as `at(Who, X, Y)`", term))
    } else {
        Ok(term)
    }
}

fn tuple<const N: usize>(items: [Term; N]) -> Term {
    Term::structure(atom!("tuple"), items)
}

fn give_point(call: &mut Call, args: &[Term], [x, y]: Point) -> Outcome {
    Ok(call.give(&args[0], x.into())? && call.give(&args[1], y.into())?)
}

fn give_path(call: &mut Call, args: &[Term], path: Term, length: f64) -> Outcome {
    Ok(call.give(&args[0], path)? && args.get(1).map_or(Ok(true), |arg| call.give(arg, length.into()))?)
}

fn random_free(scene: &mut Scene, call: &mut Call, args: &[Term]) -> Outcome {
    let ((place, _), (relation, area)) = (scene.spaces.find(&args[0])?, scene.spaces.find_area(&args[0])?);
    if !args[1].is_variable() || !args[2].is_variable() {
        return Ok(scene.spaces.is_free(relation, area, point(&args[1..])?, call));
    }
    let found = match area.is_grid {
        true => scene.spaces.random_free(
            place,
            area,
            call,
            scene.backstage.as_mut().map(|backstage| &mut backstage.vacancies),
        ),
        false => Some(area.wrapped(area.size.map(|length| call.random().fraction() * length))),
    };
    found.map_or(Ok(false), |point| give_point(call, &args[1..], point))
}

fn terrain(scene: &mut Scene, call: &mut Call, args: &[Term]) -> Outcome {
    let (_, area) = scene.spaces.find_grid(&args[0])?;
    let terrain = area.terrain.as_ref().ok_or_else(|| Fault::wrong(format!("`{}` has no map", args[0])))?;
    let text = |mark: char| Term::string(mark.encode_utf8(&mut [0; 4]));
    if let Ok(cell) = point(&args[1..]) {
        return Ok(area.contains(cell) && call.give(&args[3], text(terrain.mark(cell)))?);
    }
    let wanted = if args[3].is_variable() { None } else { Some(args[3].need_string()?) };
    let first = call.state().map_or(Ok(0), Term::need_whole)? as usize;
    let is_wanted = |&cell: &usize| wanted.is_none_or(|wanted| wanted.starts_with(terrain.marks[cell]));
    let Some(cell) = (first..terrain.marks.len()).find(is_wanted) else { return Ok(false) };
    call.retry_with(Term::count(cell + 1));
    let point = [cell % terrain.width, cell / terrain.width].map(|coordinate| coordinate as f64);
    Ok(give_point(call, &args[1..], point)? && call.give(&args[3], text(terrain.marks[cell]))?)
}
