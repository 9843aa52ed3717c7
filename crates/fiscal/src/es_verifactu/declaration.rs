//! The producer's statement that this program meets the law.

use super::{notation::PRODUCT, settings::Producer};

/// The items, their order and the language are the law's.
pub fn of(producer: &Producer) -> Vec<String> {
    let date = producer.signed_on.format("%d/%m/%Y");
    vec![
        "DECLARACIÓN RESPONSABLE DEL SISTEMA INFORMÁTICO DE FACTURACIÓN".into(),
        format!("a) Nombre del sistema informático: {PRODUCT}"),
        format!("b) Código identificador del sistema: {}", producer.system_id),
        format!("c) Versión: {}", producer.version),
        "d) Componentes y funciones: programa de punto de venta para ordenador, con base de datos local, que expide facturas, \
         genera y encadena sus registros de facturación y los remite a la AEAT"
            .into(),
        "e) Solo puede funcionar como «VERI*FACTU»: S".into(),
        "f) Permite su uso por varios obligados tributarios: S".into(),
        "g) Tipos de firma de los registros: no procede, al funcionar solo como «VERI*FACTU»".into(),
        format!("h) Productor: {}", producer.name),
        format!("i) Número de identificación fiscal del productor: {}", producer.nif),
        format!("j) Dirección postal: {}", producer.address),
        "k) El productor hace constar que este sistema informático, en la versión indicada, cumple lo dispuesto en el artículo \
         29.2.j) de la Ley 58/2003, en el Reglamento aprobado por el Real Decreto 1007/2023, en la Orden HAC/1177/2024 y en \
         las especificaciones publicadas en la sede electrónica de la AEAT"
            .into(),
        format!("l) Fecha y lugar: {date}, {}", producer.place),
    ]
}
