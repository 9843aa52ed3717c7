too-many-webhooks = Una tienda puede tener { $most } webhooks como máximo.
webhook-address-forbidden = Un webhook no puede apuntar a una dirección de enlace local, de multidifusión o sin especificar.
webhook-address-has-password = No pongas el usuario ni la contraseña en la dirección. En su lugar, comprueba la firma.
webhook-address-invalid = La dirección debe empezar por https:// o http:// y tener 2000 caracteres como máximo.
webhook-answered = El destino ha respondido { $status }.
webhook-needs-event = Elige al menos un evento.
webhook-needs-https = El webhook de una tienda en producción necesita https, salvo que su destino esté en este equipo.
webhook-secret-lost = Su secreto se perdió con la clave maestra. Quita este webhook y vuelve a añadirlo.
