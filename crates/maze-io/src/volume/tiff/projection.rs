//! A name for a projection that a GeoTIFF spells out key by key, as it does one with no EPSG code.

use maze_grid::CoordinateSystem;

use super::directory::Tag;

/// GeoTIFF's code for each common method, and PROJ's name for it.
const METHODS: [(u16, &str); 6] =
    [(1, "tmerc"), (8, "lcc"), (10, "laea"), (11, "aea"), (12, "aeqd"), (24, "sinu")];
/// PROJ's name for each parameter, and the keys under which the methods keep it.
const PARAMETERS: [(&str, &[u16]); 7] = [
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("lon_0", &[3080, 3084, 3088]),
    ("lat_0", &[3081, 3085, 3089]),
    ("x_0", &[3082, 3086]),
    ("y_0", &[3083, 3087]),
    ("k", &[3092]),
];

/// The system as a PROJ string, if it is in metres, of a common method, and needs no datum shift.
pub(super) fn proj_string(system: &CoordinateSystem) -> Option<String> {
    let entries = system.keys.as_chunks::<4>().0.get(1..)?;
    let find = |id: u16, tag: u16| entries.iter().find(|it| it[..2] == [id, tag]).map(|it| it[3]);
    let code = |id: u16| find(id, 0);
    let real =
        |id: u16| system.doubles.get(usize::from(find(id, Tag::GeoDoubleParams as u16)?)).copied();
    let (geographic_system, datum, prime_meridian, shift) =
        (code(2048), code(2050), real(2061), real(2062));
    let (angular_unit, linear_unit, projection, method) =
        (code(2054), code(3076), code(3074), code(3075));
    let earth = match (geographic_system?, datum) {
        (4326, _) | (32767, Some(6326)) => "+datum=WGS84".to_owned(),
        (4269, _) | (32767, Some(6269)) => "+datum=NAD83".to_owned(),
        (4258, _) | (32767, Some(6258)) => "+ellps=GRS80".to_owned(),
        (32767, Some(32767)) => {
            let flattening = real(2059).filter(|&it| it != 0.0).map(|it| format!("+rf={it}"));
            let axis = real(2057)?;
            format!(
                "+a={axis} {}",
                flattening.unwrap_or(format!("+b={}", real(2058).unwrap_or(axis)))
            )
        }
        _ => return None,
    };
    let is_plain = linear_unit == Some(9001) && angular_unit.is_none_or(|unit| unit == 9102);
    let is_greenwich =
        prime_meridian.map_or(code(2051).is_none_or(|it| it == 8901), |it| it == 0.0);
    if !is_plain || shift.is_some() || !is_greenwich {
        return None;
    }
    let mut text = match projection {
        Some(zone @ 16001..=16060) => format!("+proj=utm +zone={}", zone - 16000),
        Some(zone @ 16101..=16160) => format!("+proj=utm +zone={} +south", zone - 16100),
        _ => format!("+proj={}", METHODS.iter().find(|known| Some(known.0) == method)?.1),
    };
    // Of these methods, only transverse Mercator has a scale factor.
    for (name, keys) in PARAMETERS.into_iter().filter(|it| it.0 != "k" || method == Some(1)) {
        text.extend(keys.iter().find_map(|&id| real(id)).map(|value| format!(" +{name}={value}")));
    }
    Some(format!("{text} {earth} +units=m"))
}
