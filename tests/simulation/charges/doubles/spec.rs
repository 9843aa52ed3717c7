//! Holds requests and replies against the providers' official OpenAPI files. The `jsonschema` crate judges every
//! parameter and body. This module only finds the operation that they belong to.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    sync::LazyLock,
};

use http::{Request, Response};
use jsonschema::Validator;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::references::references;

pub static SUMUP: LazyLock<Spec> =
    LazyLock::new(|| Spec::of("", serde_json::from_str(&file("sumup-openapi.json")).unwrap()));
pub static PIX: LazyLock<Spec> =
    LazyLock::new(|| Spec::of("/api", serde_yaml_ng::from_str(&file("pix-openapi-2.9.0.yaml")).unwrap()));

fn file(name: &str) -> String {
    fs::read_to_string(references("payments").join(name)).unwrap()
}

pub struct Spec {
    prefix: &'static str,
    document: Value,
    validators: Mutex<HashMap<String, Validator>>,
}

impl Spec {
    fn of(prefix: &'static str, document: Value) -> Self {
        Self { prefix, document, validators: Mutex::default() }
    }

    /// Returns the operation, such as `PUT /cob/{txid}`, or what is wrong.
    pub fn check_request(&self, request: &Request<Vec<u8>>) -> Result<String, String> {
        let path = request.uri().path().strip_prefix(self.prefix).ok_or("outside the API")?;
        let mut paths = self.document["paths"].as_object().unwrap().iter();
        let found = paths.find_map(|(template, item)| Some((template, item, path_values(template, path)?)));
        let (template, item, mut values) = found.ok_or("no such path")?;
        let operation = item.get(request.method().as_str().to_lowercase()).ok_or("no such method")?;
        let query = url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        values.extend(query.into_owned());

        for parameter in [item, operation].iter().filter_map(|it| it["parameters"].as_array()).flatten() {
            let parameter = self.resolve(parameter);
            let name = parameter["name"].as_str().unwrap();
            match values.remove(name) {
                Some(text) if self.resolve(&parameter["schema"])["type"] == "integer" => {
                    self.check(&parameter["schema"], &text.parse().unwrap_or(json!(text)))?;
                }
                Some(text) => self.check(&parameter["schema"], &json!(text))?,
                None if parameter["required"] == true => return Err(format!("{name} is missing")),
                None => {}
            }
        }
        if let Some(name) = values.keys().next() {
            return Err(format!("{name} is no parameter"));
        }
        let body = self.resolve(&operation["requestBody"]);
        if body["required"] == true || !request.body().is_empty() {
            self.check_body(body, request.headers(), request.body())?;
        }
        Ok(format!("{} {template}", request.method()))
    }

    pub fn check_reply(&self, operation: &str, reply: &Response<String>) -> Result<(), String> {
        let (method, template) = operation.split_once(' ').unwrap();
        let described =
            self.document["paths"][template][method.to_lowercase()]["responses"].get(reply.status().as_str());
        let described = self.resolve(described.ok_or(format!("{} is not described", reply.status()))?);
        let has_schema =
            described["content"].as_object().is_some_and(|it| it.values().any(|it| it.get("schema").is_some()));
        if has_schema || !reply.body().is_empty() {
            self.check_body(described, reply.headers(), reply.body().as_bytes())?;
        }
        Ok(())
    }

    fn check_body(&self, described: &Value, headers: &http::HeaderMap, body: &[u8]) -> Result<(), String> {
        let media_type = headers.get("content-type").ok_or("no content type")?.to_str().unwrap();
        let schema = described["content"][media_type].get("schema").ok_or(format!("{media_type} is not described"))?;
        self.check(schema, &serde_json::from_slice(body).map_err(|error| error.to_string())?)
    }

    /// The schemas of OpenAPI 3.0 are those of draft 4.
    fn check(&self, schema: &Value, instance: &Value) -> Result<(), String> {
        let mut validators = self.validators.lock();
        let validator = validators.entry(schema.to_string()).or_insert_with(|| {
            let root = json!({"allOf": [schema], "components": {"schemas": self.document["components"]["schemas"]}});
            jsonschema::draft4::options().should_validate_formats(true).build(&root).unwrap()
        });
        validator.validate(instance).map_err(|error| format!("{error} in {instance}"))
    }

    fn resolve<'a>(&'a self, value: &'a Value) -> &'a Value {
        value["$ref"].as_str().map_or(value, |place| self.document.pointer(&place[1..]).unwrap())
    }
}

fn path_values(template: &str, path: &str) -> Option<BTreeMap<String, String>> {
    let (wanted, given): (Vec<_>, Vec<_>) = (template.split('/').collect(), path.split('/').collect());
    let mut values = BTreeMap::new();
    for (wanted, given) in wanted.iter().zip(&given) {
        match wanted.strip_prefix('{') {
            Some(name) => drop(values.insert(name.trim_end_matches('}').into(), given.to_string())),
            None if wanted == given => {}
            None => return None,
        }
    }
    (wanted.len() == given.len()).then_some(values)
}

#[test]
#[ignore = "needs ../shared"]
fn what_the_files_forbid_is_found() {
    let request = |method, uri: &str, body: Value| {
        let request = Request::builder().method(method).uri(uri).header("content-type", "application/json");
        request.body(if body.is_null() { Vec::new() } else { body.to_string().into() }).unwrap()
    };
    let cob = format!("/api/cob/{}", "a".repeat(32));
    let order = |amount| json!({"calendario": {}, "valor": {"original": amount}, "chave": "k"});
    assert!(PIX.check_request(&request("PUT", &cob, order(json!("1.00")))).is_ok());
    assert!(PIX.check_request(&request("PUT", &cob, order(json!(1)))).is_err());
    assert!(PIX.check_request(&request("PUT", "/api/cob/short", order(json!("1.00")))).is_err());
    assert!(PIX.check_request(&request("GET", "/api/pix?inicio=today&fim=tomorrow", Value::Null)).is_err());
    let checkout = "/v0.1/merchants/M/readers/R/checkout";
    assert!(SUMUP.check_request(&request("POST", checkout, json!({"total_amount": {"value": 1}}))).is_err());
    let reply = super::reply(200, json!({"status": "PAID"}));
    assert!(SUMUP.check_reply("GET /v2.1/merchants/{merchant_code}/transactions", &reply).is_err());
}
