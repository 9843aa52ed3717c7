//! USB printer-class devices, without a driver.

use std::{
    io::{self, Write},
    time::Duration,
};

use nusb::{
    DeviceInfo, MaybeFuture,
    descriptors::TransferType,
    io::{EndpointRead, EndpointWrite},
    transfer::{Bulk, Direction, In, Out},
};
use sello_core::{Message, label, message};

use super::{
    address::{Found, PrinterLink},
    port::{Port, STALL_WAIT, read_byte},
    trouble::worded,
};

const PRINTER_CLASS: u8 = 7;
const TRANSFER_BYTES: usize = 4_096;

pub struct Usb {
    writer: EndpointWrite<Bulk>,
    /// One-way printers have no IN endpoint.
    reader: Option<EndpointRead<Bulk>>,
}

fn printer_interface(device: &DeviceInfo) -> Option<u8> {
    device.interfaces().find(|interface| interface.class() == PRINTER_CLASS).map(|found| found.interface_number())
}

pub fn device(vendor_id: u16, product_id: u16, serial_number: Option<&str>) -> io::Result<DeviceInfo> {
    nusb::list_devices()
        .wait()?
        .filter(|device| (device.vendor_id(), device.product_id()) == (vendor_id, product_id))
        .find(|device| serial_number.is_none() || device.serial_number() == serial_number)
        .ok_or(io::ErrorKind::NotFound.into())
}

/// It takes the printer from the system's driver, until it is dropped.
pub fn open(vendor_id: u16, product_id: u16, serial_number: Option<&str>) -> io::Result<Usb> {
    let device = device(vendor_id, product_id, serial_number)?;
    // Epson's vendor-class mode has one interface, which is not marked as a printer.
    let interface = device.open().wait()?.detach_and_claim_interface(printer_interface(&device).unwrap_or(0)).wait()?;
    let bulk = |direction| {
        let mut endpoints = interface.descriptor()?.endpoints();
        let found = endpoints.find(|e| e.transfer_type() == TransferType::Bulk && e.direction() == direction)?;
        Some(found.address())
    };
    let out = bulk(Direction::Out).ok_or_else(|| worded(io::ErrorKind::Other, label!("printer-device-unsuitable")))?;
    let reader = match bulk(Direction::In) {
        Some(address) => Some(interface.endpoint::<Bulk, In>(address)?),
        None => None,
    };
    Ok(Usb {
        writer: interface.endpoint::<Bulk, Out>(out)?.writer(TRANSFER_BYTES).with_write_timeout(STALL_WAIT),
        reader: reader.map(|endpoint| endpoint.reader(TRANSFER_BYTES)),
    })
}

pub fn find() -> Vec<Found> {
    let found = |device: DeviceInfo| Found {
        label: match device.product_string() {
            Some(product) => Message::verbatim(format!("USB {product}")),
            None => message!("printer-found-usb"),
        },
        link: PrinterLink::Usb {
            vendor_id: device.vendor_id(),
            product_id: device.product_id(),
            serial_number: device.serial_number().map(str::to_owned),
        },
    };
    nusb::list_devices().wait().into_iter().flatten().filter(|d| printer_interface(d).is_some()).map(found).collect()
}

impl Port for Usb {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)?;
        self.writer.flush()
    }

    fn hear(&mut self, within: Duration) -> io::Result<Option<u8>> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        reader.set_read_timeout(within);
        read_byte(reader)
    }

    fn is_two_way(&self) -> bool {
        self.reader.is_some()
    }
}
