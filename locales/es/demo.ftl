demo-sandbox-only = La Hacienda de demostración solo existe en el entorno de pruebas.
demo-secret = Secreto
demo-secret-invalid = El secreto solo puede tener letras sin acentos, dígitos y signos de puntuación.
demo-stamped = Sellado por la Hacienda de demostración
demo-tax-id-invalid = El NIF tiene ocho dígitos y una letra, como 12345678Z.
demo-tax-id-letter-wrong = La letra de ese NIF no corresponde a sus dígitos. Compruébalo con el cliente.
demo-title = Hacienda de práctica
demo-wrong-time = La hora del envío difería demasiado del reloj de Hacienda.
