//! Finishes the description that the routes generate.

use utoipa::{
    OpenApi as _, PartialSchema,
    openapi::{
        Content, OpenApi, Ref, RefOr, Required, ResponseBuilder, Schema,
        path::{Parameter, ParameterBuilder, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme},
    },
};

use crate::{desktop, error::ErrorBody, guard::PUBLIC_ROUTES, routes};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Sello", description = "Sales, their fiscal documents and the retry queue."),
    components(schemas(ErrorBody))
)]
struct Frame;

const IDEMPOTENCY_KEY: &str = "Idempotency-Key";

fn idempotency_key() -> Parameter {
    ParameterBuilder::new()
        .name(IDEMPOTENCY_KEY)
        .parameter_in(ParameterIn::Header)
        .schema(Some(String::schema()))
        .description(Some("A repeat within three days does nothing, and gives the first answer without any secret"))
        .build()
}

/// Adds what holds for every route: the keys, when a body may be left out, and the shape of errors.
pub fn describe(routes: OpenApi) -> OpenApi {
    let mut api = Frame::openapi().merge_from(routes);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components.get_or_insert_default().add_security_scheme("key", bearer);
    let all_optional: Vec<Ref> = (api.components.iter().flat_map(|components| &components.schemas))
        .filter(|(_, schema)| matches!(schema, RefOr::T(Schema::Object(object)) if object.required.is_empty()))
        .map(|(name, _)| Ref::from_schema_name(name))
        .collect();
    let error = Content::new(Some(Ref::from_schema_name("Error")));
    for (path, item) in &mut api.paths.paths {
        let changing = [&mut item.post, &mut item.put, &mut item.patch, &mut item.delete].into_iter().flatten();
        let operations = changing.map(|operation| (operation, true)).chain(item.get.iter_mut().map(|get| (get, false)));
        for (operation, changes) in operations {
            if !PUBLIC_ROUTES.contains(&path.as_str()) {
                operation.security = Some(vec![SecurityRequirement::new::<_, _, &str>("key", [])]);
            }
            let has_key = operation.parameters.iter().flatten().any(|parameter| parameter.name == IDEMPOTENCY_KEY);
            if changes && path.starts_with("/v1/") && !has_key {
                operation.parameters.get_or_insert_default().push(idempotency_key());
            }
            // No body counts as `{}`.
            if let Some(body) = &mut operation.request_body
                && body
                    .content
                    .values()
                    .all(|json| matches!(&json.schema, Some(RefOr::Ref(name)) if all_optional.contains(name)))
            {
                body.required = Some(Required::False);
            }
            for (range, meaning) in [("4XX", "The request was refused."), ("5XX", "The ledger cannot be used.")] {
                let response = ResponseBuilder::new().description(meaning).content("application/json", error.clone());
                operation.responses.responses.insert(range.into(), response.into());
            }
        }
    }
    api
}

/// Of every route, the window's own too, as JSON. The UI's types are made from it.
pub fn whole_description() -> serde_json::Result<String> {
    describe(routes::all().into_openapi().merge_from(desktop::routes::routes().into_openapi())).to_pretty_json()
}
